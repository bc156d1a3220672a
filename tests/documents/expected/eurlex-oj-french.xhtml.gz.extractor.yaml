warnings:
- Obligations and cross-references are found in English text only, and this document's language is 'fr'. Track its English version to get them.

"""Extraction and resolution of cross-references, such as "point (a) of Article 6(1) of Regulation (EU) 2016/679".

`finder` takes each provision through these steps:

1. `citation_parser` parses the citations in its text.
2. `act_attribution` decides which act each one is to, with `act_names` to recognise the act's name. Where no act is
   named, `amended_acts` supplies the one that the provision amends.
3. `citation_format` writes each citation in the standard form.
4. `resolver` finds the cited provision in a `citation_index`, if it is in the same act.

A reference to another act is resolved later, by `linker`, when the graph is promoted and the other acts are known.
"""

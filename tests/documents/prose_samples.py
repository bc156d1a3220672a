"""Short made-up documents, as paragraphs that can be printed, typed or put into an Office file."""

import textwrap

from tests.documents.printing import Text, heading


def regulation(duty="shall"):
    return [
        heading("REGULATION (EU) 2030/1 on the keeping of bees"),
        "Whereas:",
        "(1) Bees pollinate the crops of the Union, and their keeping should be proportionate to the forage.",
        "(2) Keepers need legal certainty.",
        "HAVE ADOPTED THIS REGULATION:",
        heading("CHAPTER I"),
        heading("General provisions"),
        heading("Article 1"),
        heading("Subject matter"),
        "It lays down pro~por~tion~ate rules on the reg~is~tra~tion of hives and on cross-border swarms.",
        heading("Article 2"),
        heading("Duties of keepers"),
        f"1. The keeper {duty} apply for the registration of each hive with the com~pe~tent au~thor~ity, and:",
        Text("(a) feed the colony whenever the competent authority finds that there is too little forage;", 3),
        Text("(b) keep a record of:", 3),
        Text("(i) each queen;", 7),
        Text("(ii) each swarm.", 7),
        "2. A keeper who moves a hive shall renew the registration in paragraph 1. The fee is EUR 20.",
        heading("ANNEX I"),
        heading("Diseases"),
        "1. Foulbrood, in any of its forms.",
        "2. Infestation with mites.",
    ]


def notice(amount="£5,000"):
    return [
        Text("Penalty notice", bold=True, size=16),
        Text("Background", bold=True),
        "1. The Inspector has decided to issue Example Honey Limited with a penalty for keeping unlicensed hives.",
        "2. The law provides as follows:",
        Text("(1) A keeper must hold a licence.", 5),
        Text("(2) A licence lasts for one year.", 5),
        Text("The penalty", bold=True),
        f"3. Taking all of this into account, the Inspector has decided that {amount} is reasonable and proportionate.",
        Text("ANNEX 1", bold=True),
        Text("Rights of appeal", bold=True),
        "1. An appeal must reach the Tribunal within 28 days.",
    ]


def uk_act(duty="must"):
    return [
        heading("Bees Act 2030", size=16),
        heading("2030 CHAPTER 1"),
        "An Act to make provision about bees.",
        heading("PART 1"),
        heading("Keeping"),
        Text("1 Duties", bold=True),
        Text(f"(1) A keeper {duty}—", 2),
        Text("(a) feed each colony whenever there is too little forage within reach of the hive, and", 6),
        Text("(b) count—", 6),
        Text("(i) the queens, and", 10),
        Text("(ii) the drones.", 10),
        Text("(2) Schedule 1 sets the fees.", 2),
        Text("1A Amendment", bold=True),
        Text("After section 8 of the Hives Act 2020 insert—", 2),
        Text("“9 Roofs", 6),
        Text("(1) A roof must be painted.”", 8),
        Text("2 Extent", bold=True),
        Text("This Act extends to England and Wales.", 2),
        heading("SCHEDULE 1"),
        heading("Fees"),
        "1 (1) The fee for a hive is £5.",
        Text("(2) No fee is due for a swarm.", 2),
    ]


def styled(paragraphs):
    """Each with its style spelt out, and without the marks for hyphenation."""
    texts = (Text(item) if isinstance(item, str) else item for item in paragraphs)
    return [(text.words.replace("~", ""), text) for text in texts]


def typed(paragraphs, columns=72):
    def block(words, style):
        indent = " " * style.indent
        return textwrap.fill(words, columns, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)

    return "\n\n".join(block(*pair) for pair in styled(paragraphs)).encode() + b"\n"


def marked_down(paragraphs):
    def block(words, style):
        return f"{'#' if style.size > 10 else '##'} {words}" if style.bold else " " * style.indent + words

    return "\n\n".join(block(*pair) for pair in styled(paragraphs)).encode() + b"\n"

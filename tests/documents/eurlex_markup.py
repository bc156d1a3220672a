"""Writes small acts in each of EUR-Lex's markups."""

GAP = "\xa0\xa0\xa0"


def page(body):
    return (
        f'<html xmlns="http://www.w3.org/1999/xhtml"><head><title>t</title></head><body>{body}</body></html>'.encode()
    )


def p(name, text):
    return f'<p class="{name}">{text}</p>'


class Journal:
    """The Official Journal's newer markup."""

    prefix = "oj-"

    def act(self, *body, title="REGULATION (EU) 2031/42 OF THE COUNCIL", date="3.2.2031", notes=""):
        masthead = f"<table><tr><td>{self.p('hd-date', date)}</td><td>{self.p('hd-lg', 'EN')}</td></tr></table>"
        return page(masthead + self.p("doc-ti", title) + self.p("doc-ti", "on kites") + "".join(body) + notes)

    def p(self, name, text):
        return p(self.prefix + name, text)

    def text(self, text):
        return self.p("normal", text)

    def division(self, label, heading):
        return self.p("ti-section-1", label) + self.p("ti-section-2", heading)

    def article(self, label, *body, heading="Kites"):
        return self.p("ti-art", label) + self.p("sti-art", heading) + "".join(body)

    def paragraph(self, label, text, *body):
        return self.text(label + GAP + text) + "".join(body)

    def point(self, label, text, *body):
        return f"<table><tr><td>{self.text(label)}</td><td>{self.text(text)}{''.join(body)}</td></tr></table>"

    def numbered(self, label, text, *body):
        return f"<table><tr><td/><td>{self.text(label)}</td><td><span>{text}</span>{''.join(body)}</td></tr></table>"

    def continuation(self, text):
        return self.text(text)

    def annex(self, label, *body, heading="Fabrics"):
        return self.p("doc-ti", label) + self.p("doc-ti", heading) + "".join(body)

    def subheading(self, text):
        return self.p("ti-grseq-1", text)

    def table(self, *rows):
        cells = ("".join(f"<td>{self.p('tbl-txt', cell)}</td>" for cell in row) for row in rows)
        return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"

    def call(self, number):
        return f'<a id="ntc{number}-L" href="#ntr{number}-L"> (<span class="{self.prefix}super">{number}</span>)</a>'

    def note(self, number, text):
        return self.p("note", f'<a id="ntr{number}-L" href="#ntc{number}-L">({number})</a> {text}')

    def closing(self, formula):
        signature = f'<div class="{self.prefix}signatory">{self.p("signatory", "A. NAME")}</div>'
        return f'<div class="{self.prefix}final">{self.text(formula)}{self.text("Oslo, 1 May 2031.")}{signature}</div>'


class OldJournal(Journal):
    prefix = ""


class Consolidation(Journal):
    prefix = ""

    def act(self, *body, notes=""):
        title = p("title-doc-first", "REGULATION (EU) 2031/42 OF THE COUNCIL") + p("title-doc-last", "on kites")
        base = p("arrow", '<a title="32031R0042">►B</a>')
        amending = p("title-fam-member-star", '<a title="32033R0007">Regulation (EU) 2033/7</a>')
        front = (
            p("reference", "02031R0042 — EN — 05.06.2033 — 001.001")
            + p("disclaimer", "For information only.")
            + f"<table><tr><td>{base}</td><td>{title}</td></tr></table>"
            + f"<table><tr><td>{p('arrow', '►M1')}</td><td>{amending}</td></tr></table>"
        )
        return page(front + p("arrow", "▼B") + title + "".join(body) + notes)

    def text(self, text):
        return p("norm", text)

    def division(self, label, heading):
        return p("title-division-1", label) + p("title-division-2", heading)

    def article(self, label, *body, heading="Kites"):
        return p("title-article-norm", label) + p("stitle-article-norm", heading) + "".join(body)

    def paragraph(self, label, text, *body):
        number = f'<span class="no-parag">{label}\xa0</span>'
        return f'<div class="norm">{number}<div class="norm inline-element">{text}</div></div>' + "".join(body)

    def point(self, label, text, *body):
        return (
            f'<div class="grid-container grid-list"><div class="list grid-list-column-1"><span>{label} </span></div>'
            f'<div class="grid-list-column-2">{self.text(text)}{"".join(body)}</div></div>'
        )

    def numbered(self, label, text, *body):
        line = self.text(f'{label}<span style="word-spacing: 15pt">\xa0</span>{text}')
        return f'<div style="margin-left: 24pt; text-indent: -24pt">{line}</div>' + "".join(body)

    def continuation(self, text):
        return p("list", text)

    def annex(self, label, *body, heading="Fabrics"):
        return p("title-annex-1", label) + p("title-annex-2", heading) + "".join(body)

    def subheading(self, text):
        return p("title-gr-seq-level-1", text)

    def call(self, number):
        return f' (<a href="#E{number:04}" id="src.E{number:04}"><span class="superscript">{number + 5}</span></a>)'

    def note(self, number, text):
        return p("footnote", f'(<a href="#src.E{number:04}" id="E{number:04}">{number + 5}</a>) {text}')

    def closing(self, formula):
        return self.text(formula)


class FlatConsolidation(Consolidation):
    """The oldest consolidations, where no element holds another."""

    point = Consolidation.numbered
    paragraph = Journal.paragraph

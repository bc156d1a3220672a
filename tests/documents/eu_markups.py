"""Writes small acts in Formex and in the markups with no classes, with the methods of `eurlex_markup`."""

import io
import re
import zipfile

from tests.documents.eurlex_markup import GAP, page

TITLE = "REGULATION (EU) 2031/42 OF THE COUNCIL"
BIBLIOGRAPHY = "<BIB.INSTANCE><DOCUMENT.REF><YEAR>2031</YEAR></DOCUMENT.REF><LG.DOC>EN</LG.DOC></BIB.INSTANCE>"


def titled(title, subtitle=""):
    return f"<TITLE><TI><P>{title}</P></TI><STI><P>{subtitle}</P></STI></TITLE>"


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def listing(*names):
    references = "".join(f'<DOC.SUB.PUB><REF.PHYS FILE="{name}"/></DOC.SUB.PUB>' for name in names)
    return f'<DOC><BIB.DOC/><PUBLICATION.REF><DATE ISO="20310203"/></PUBLICATION.REF><FMX>{references}</FMX></DOC>'


class Formex:
    def act(self, *body):
        return f"<ACT>{BIBLIOGRAPHY}{titled(TITLE, 'on kites')}{self.terms(body)}</ACT>".encode()

    def terms(self, body):
        return f"<ENACTING.TERMS>{''.join(body)}</ENACTING.TERMS>"

    def text(self, text):
        return f"<P>{text}</P>"

    def division(self, label, heading):
        return f"<DIVISION>{titled(label, heading)}</DIVISION>"

    def article(self, label, *body, heading="Kites"):
        return f"<ARTICLE><TI.ART>{label}</TI.ART><STI.ART>{heading}</STI.ART>{''.join(body)}</ARTICLE>"

    def paragraph(self, label, text, *body):
        return f"<PARAG><NO.PARAG>{label}</NO.PARAG><ALINEA><P>{text}</P>{''.join(body)}</ALINEA></PARAG>"

    def point(self, label, text, *body):
        return f"<LIST><ITEM>{self.numbered(label, text, *body)}</ITEM></LIST>"

    def numbered(self, label, text, *body):
        return f"<NP><NO.P>{label}</NO.P><TXT>{text}</TXT>{''.join(body)}</NP>"

    continuation = text

    def annex(self, label, *body, heading="Fabrics"):
        return f"<ANNEX>{titled(label, heading)}<CONTENTS>{''.join(body)}</CONTENTS></ANNEX>"


class ZippedFormex(Formex):
    def act(self, *body):
        annexes = [part for part in body if part.startswith("<ANNEX>")]
        # Names that sort backwards, so that only the listing can give the order.
        files = {f"{9 - index}.xml": annex for index, annex in enumerate(annexes)}
        files = {"act.xml": super().act(*(part for part in body if part not in annexes)), **files}
        return zipped({**files, "act.doc.xml": listing(*files)})


class ConsolidatedFormex(Formex):
    def act(self, *body):
        def entry(celex):
            return f"<BIB.DATA><NO.CELEX>{celex}</NO.CELEX>{titled('Some other title')}</BIB.DATA>"

        family = (
            f"<FAM.COMP>{entry('32031R0042')}<GR.CORRIG><CORRIG>{entry('32031R0042R(01)')}</CORRIG></GR.CORRIG>"
            f"<GR.MOD.ACT><MOD.ACT>{entry('32033R0007')}</MOD.ACT></GR.MOD.ACT></FAM.COMP>"
        )
        text = BIBLIOGRAPHY + family + titled(TITLE, "on kites") + self.terms(body).replace("ANNEX>", "CONS.ANNEX>")
        return f'<CONS.ACT><INFO.CONSLEG START.DATE="20330605"/><CONS.DOC>{text}</CONS.DOC></CONS.ACT>'.encode()


class PlainHtml:
    def act(self, *body):
        banner = f"<h1>32031R0042</h1><p><strong>{TITLE} on kites</strong><em>Journal L 1 , 03/02/2031</em></p>"
        text = f'<div id="TexteOnly"><p><TXT_TE>{"".join(body)}</TXT_TE></p></div>'
        return f'<html lang="EN"><body><p>Legal notice</p>{banner}{text}</body></html>'.encode()

    def text(self, text):
        return f"<p>{text}</p>"

    heading = continuation = text

    def division(self, label, heading):
        return self.heading(label) + self.heading(heading)

    def article(self, label, *body, heading="Kites"):
        return self.division(label, heading) + "".join(body)

    annex = article

    def paragraph(self, label, text, *body):
        return self.text(f"{label} {text}") + "".join(body)

    point = numbered = paragraph


class UnclassedConsolidation(PlainHtml):
    def act(self, *body):
        def row(marker, celex):
            return (
                f'<tr><td><p><a title="{celex}">{marker}</a></p></td><td><p><a title="{celex}">An act</a></p></td></tr>'
            )

        front = self.text("2031R0042 — EN — 05.06.2033 — 001.001") + self.text("For information only.")
        front += f"<table>{row('►B', '32031R0042')}</table><table>{row('►M1', '32033R0007')}</table>"
        return page(f"{front}<p><a>▼B</a></p><p>{TITLE}</p><p>on kites</p><br/>{''.join(body)}")

    def heading(self, text):
        return f'<p style="text-align: center">{text}</p>'

    def paragraph(self, label, text, *body):
        return self.text(label + GAP + text) + "".join(body)

    def point(self, label, text, *body):
        return f'<div style="margin-left: 24pt">{self.text(f"{label} {text}")}{"".join(body)}</div>'


def marked(passage, action="REPLACED", celex="32033R0007"):
    """A passage between a Formex consolidation's markers."""
    name = re.sub(r"\W", "", action + celex)
    return f'<?CLG.MDFO ID="{name}" ACTION="{action}" ACTIVE.DOC="{celex}"?>{passage}<?CLG.MDFC IDREF="{name}"?>'

"""`scrape-cache.table`: the source versions that a customer's results rest on. It also says when they are behind."""

from docuclear.customers.folder import folder_of, read_profile
from docuclear.graph.versions import GraphVersion, Member
from docuclear.home import Home
from docuclear.totaljs.schema import Schema
from docuclear.totaljs.table import append_rows, read_table

SCRAPE_CACHE = "scrape-cache.table"
_SCHEMA = Schema.parse(
    "sourceId:string|regime:string|sourceType:string|url:string|scrapedAt:date|version:number|sha256:string"
    "|graph_version_id:number"
)


def followed_members(home: Home, org_id: str, graph: GraphVersion | None) -> list[Member]:
    profile = read_profile(home, org_id)
    return [member for member in graph.members if profile.follows(member.source.regime)] if graph else []


def uncached(home: Home, org_id: str, members: list[Member]) -> list[Member]:
    rows = read_table(folder_of(home, org_id) / SCRAPE_CACHE, _SCHEMA)
    cached = {(row["sourceId"], row["version"]) for row in rows}
    return [member for member in members if (member.source.id, member.version) not in cached]


def cache_members(home: Home, org_id: str, members: list[Member], graph_version_id: int) -> None:
    rows = (
        {
            "sourceId": member.source.id,
            "regime": member.source.regime,
            "sourceType": member.source.type,
            "url": member.source.url,
            "scrapedAt": member.scraped_at,
            "version": member.version,
            "sha256": member.sha256,
            "graph_version_id": graph_version_id,
        }
        for member in uncached(home, org_id, members)
    )
    append_rows(folder_of(home, org_id) / SCRAPE_CACHE, _SCHEMA, rows)

"""The versioned SurrealDB graph of the law in force.

Each version of a source has a store of its own, which is *sealed*: written once, and never changed. A graph version
is a list of those source versions (its *members*), with the references between them and the decision rules. So a
change builds one store, any process can build one, and a reader opens only the sources that it asks about.

- Writing: `schema` makes a source's nodes and edges, and `loading` inserts them. `promotion` records a new graph
  version in `versions`, after resolving the `links` between sources and binding the rules to them (`rule_binding`).
- Reading: `reader.Graph` is the public class. It runs `traversals` on an `open_version`.
- Storage: `stores` chooses between `store_files` (zip files, read by the `embedded` engine) and `server_stores`
  (databases on a `remote` server).
"""

"""Total.js `.table` and `.nosql` files, written so that Total.js reads them exactly.

Both hold one record on each line (`lines`), and a line that starts with "-" counts as deleted. `schema` and `nosql`
encode a record, and `table` and `frames` read a whole table. For a user's own table, `header` checks its schema and
`edits` changes it, under the lock in `claims`.
"""

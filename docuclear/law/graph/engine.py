"""A connection to one SurrealDB database."""

from typing import Any

from docuclear.base.errors import StoreError


class Engine:
    _database: Any

    def query(self, statements: str, **parameters: Any) -> Any:
        """The last statement's result. The SDK's own `query` overlooks a failure in any statement but the first."""
        response = self._database.query_raw(statements, parameters)
        if "error" in response:
            raise StoreError(f"SurrealDB refused the query. {response['error']['message']}")
        for result in response["result"]:
            if result["status"] != "OK":
                raise StoreError(f"SurrealDB refused the query. {result['result']}")
        return response["result"][-1]["result"] if response["result"] else None

"""The signed bundle that an auditor can check with no home, and with no DocuClear."""

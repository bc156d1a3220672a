"""Any Total.js table as a store that users query and edit: `docuclear.Table`."""

"""A customer is a folder of Total.js files."""

"""Total.js `.table` and `.nosql` files, written so that Total.js reads them exactly."""

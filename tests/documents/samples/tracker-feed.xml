<?xml version="1.0"?>
<feed xmlns="http://www.w3.org/2005/Atom"><!-- newest first -->
<entry><title>Swarm <!-- draft -->notice</title><updated>2031-03-03T10:00:00Z</updated></entry>
<entry><title>Fees &amp; levies</title><updated>2031-02-01T09:00:00Z</updated></entry></feed>

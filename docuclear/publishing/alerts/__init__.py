"""Alerts: Atom feeds, and digests that are sent by mail, chat or webhook. Each change is announced once.

An *audience* is the team or one customer. A *route* is one address that it is alerted at. A *notice* describes one
amendment or event, and a *digest* is all the notices that are due on one route. Start reading at `dispatch`.
"""

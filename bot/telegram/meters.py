"""What the transport counts, for Prometheus."""

from functools import cache

from prometheus_client import Counter, Histogram

UPDATES = Counter("likelier_updates", "Updates handled; those of kind tap are the taps.", ["kind"])
LATENCY = Histogram("likelier_reply_seconds", "From an update's arrival until Telegram has its reply.")
API_ERRORS = Counter("likelier_api_errors", "Failed Bot API calls, by HTTP status or as timeout or network.", ["cause"])

updates_of = cache(UPDATES.labels)

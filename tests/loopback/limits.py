"""Discord's latency and rate limits. The buckets for a channel are as people report them; Discord publishes none."""

import time
from dataclasses import dataclass

LATENCY = 0.150
GLOBAL = (50, 1.0)  # so many calls, in so many seconds
IN_A_CHANNEL = {"send": (5, 5.0), "edit": (5, 5.0), "delete": (5, 1.0), "react": (1, 0.25)}


@dataclass
class Bucket:
    size: int
    seconds: float
    used: int = 0
    ends: float = 0

    def take(self):
        now = time.monotonic()
        if now >= self.ends:
            self.used, self.ends = 0, now + self.seconds
        self.used += 1
        return self.used <= self.size

    @property
    def reset_after(self):
        return max(0.001, self.ends - time.monotonic())


class Limits:
    def __init__(self):
        self.refusals = 0
        self._global, self._buckets = Bucket(*GLOBAL), {}

    def admit(self, kind, channel):
        """The headers for a call's answer, and the body of a 429 if it is refused."""
        headers = {"Via": "1.1 google"}
        if not self._global.take():
            return headers, self._refusal(self._global)
        if kind not in IN_A_CHANNEL:
            return headers, None
        bucket = self._buckets.setdefault((kind, channel), Bucket(*IN_A_CHANNEL[kind]))
        admitted = bucket.take()
        headers |= {
            "X-RateLimit-Bucket": kind,
            "X-RateLimit-Limit": str(bucket.size),
            "X-RateLimit-Remaining": str(max(0, bucket.size - bucket.used)),
            "X-RateLimit-Reset-After": f"{bucket.reset_after:.3f}",
        }
        return headers, None if admitted else self._refusal(bucket)

    def _refusal(self, bucket):
        self.refusals += 1
        return {
            "message": "Rate limited",
            "retry_after": bucket.reset_after,
            "global": bucket is self._global,
        }


def least_seconds(calls, steps):
    """For one channel: each step takes one call's latency, and no bucket can be hurried."""
    waits = [
        (sum(each.kind == kind for each in calls) - 1) // size * seconds
        for kind, (size, seconds) in IN_A_CHANNEL.items()
    ]
    return max(steps * LATENCY, *waits)

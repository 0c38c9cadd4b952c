"""How the server itself says no."""

from scorer.reasons import reason


class Refusal(Exception):
    """A request that changed nothing: its HTTP status, and a reason."""

    def __init__(self, status: int, code: str, /, **facts: object) -> None:
        super().__init__(code)
        self.status, self.reason = status, reason(code, **facts)

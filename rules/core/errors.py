"""The one way in which the rules say no."""


class Refusal(Exception):
    """A move that can't be made. Its text is plain, and names the cause and the way forward."""


class OnlyTheGm(Refusal):
    def __init__(self) -> None:
        super().__init__("Only the GM can do that.")


class NoTable(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no table here yet. Whoever will be GM can open one with /play.")

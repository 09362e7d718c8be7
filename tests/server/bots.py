"""Opponents that go wrong. They have a module of their own so that a worker can import them."""


class Raises:
    def orders(self, view, log, rng):
        raise RuntimeError("out of ideas")


class Cheats:
    def orders(self, view, log, rng):
        return ["move yamato 0101"]


class Silent:
    def orders(self, view, log, rng):
        return []


class Spins:
    def orders(self, view, log, rng):
        while True:
            pass


class Exits:
    def orders(self, view, log, rng):
        import os

        os._exit(1)

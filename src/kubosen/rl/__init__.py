"""Kubosen as a PettingZoo environment for two agents, and a Gymnasium one for one."""

from kubosen.words.extras import need

for _module in ("numpy", "gymnasium", "pettingzoo"):
    need("rl", _module)

from gymnasium import register  # noqa: E402

from kubosen.rl.encoding import decode, encode  # noqa: E402
from kubosen.rl.environment import env  # noqa: E402
from kubosen.rl.one_player import OnePlayer  # noqa: E402

register("Kubosen-v0", "kubosen.rl:OnePlayer")

__all__ = ["OnePlayer", "decode", "encode", "env"]

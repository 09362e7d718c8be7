"""Kubosen as a PettingZoo environment for two agents, and a Gymnasium one for one."""

try:
    from gymnasium import register

    from kubosen.rl.encoding import decode, encode
    from kubosen.rl.environment import env
    from kubosen.rl.one_player import OnePlayer
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        "kubosen.rl needs PettingZoo: pip install 'kubosen[rl]'", name=error.name
    ) from None

register("Kubosen-v0", "kubosen.rl:OnePlayer")

__all__ = ["OnePlayer", "decode", "encode", "env"]

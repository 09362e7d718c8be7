"""Kubosen as a PettingZoo environment."""

try:
    from kubosen.rl.encoding import decode, encode
    from kubosen.rl.environment import env
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        "kubosen.rl needs PettingZoo: pip install 'kubosen[rl]'", name=error.name
    ) from None

__all__ = ["decode", "encode", "env"]

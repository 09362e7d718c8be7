"""Seats and invitations are unguessable words, of which only a hash is stored."""

import hmac
import secrets
from hashlib import sha256


def new_token() -> str:
    return secrets.token_hex(20)


def derived(salt: str, *words: str) -> str:
    """A token that can be worked out again when a reply is lost, and so need not be kept."""
    return hmac.new(salt.encode(), "\0".join(words).encode(), sha256).hexdigest()[:40]


def digest(token: str) -> bytes:
    return sha256(token.encode()).digest()

"""The cheap tricks that a player will try, for any battle. Otherwise each plays as the captain."""

from typing import Final

from kubosen.bots.tricks.crowding import OneHex, Parking, Rush, Umbrella
from kubosen.bots.tricks.flying import AllCap, Grounded, Pinpricks, Runways
from kubosen.bots.tricks.raiding import Blockers, GunRun, Harriers, Scouts, Tokens
from kubosen.bots.tricks.shirking import (
    BackDoor,
    Hiding,
    Idle,
    LastTouch,
    NoConvoy,
    QuitAhead,
    RunsAway,
)
from kubosen.bots.tricks.trick import Trick

TRICKS: Final[dict[str, type[Trick]]] = {
    trick.__name__: trick
    for trick in (
        *(OneHex, Parking, Rush, Umbrella),
        *(AllCap, Grounded, Pinpricks, Runways),
        *(Blockers, GunRun, Harriers, Scouts, Tokens),
        *(BackDoor, Hiding, Idle, LastTouch, NoConvoy, QuitAhead, RunsAway),
    )
}

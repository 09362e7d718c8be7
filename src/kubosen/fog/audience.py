"""Chapter 12 for events: who is told of what. A kind that is not listed is told to nobody."""

from typing import Final

from kubosen.model import events as e
from kubosen.model.terms import SIDES, Side

PUBLIC: Final = frozenset(
    {
        e.Arrived,
        e.Blundered,
        e.Bombardment,
        e.ChitDrawn,
        e.Contacted,
        e.ContactLost,
        e.Deployed,
        e.DummyRemoved,
        e.DummyReturned,
        e.Encounter,
        e.FleetLost,
        e.Forecast,
        e.GameOver,
        e.Initiative,
        e.Landed,
        e.LongRangeWarning,
        e.Moved,
        e.NightApproach,
        e.OnStation,
        e.Raid,
        e.Regrouped,
        e.Reported,
        e.ReportLapsed,
        e.Runway,
        e.StrikeFailed,
        e.StrikeSeen,
        e.SubmarineAttack,
        e.Sunk,
        e.SurfaceBattle,
        e.Surfaced,
        e.Taken,
        e.TurnBegan,
    }
)
OWNER_ONLY: Final = frozenset(
    {
        e.AirLost,
        e.Approach,
        e.CapLaunched,
        e.Checked,
        e.Damaged,
        e.Diverted,
        e.Engaged,
        e.FlewIn,
        e.Interception,
        e.Labelled,
        e.Rearmed,
        e.Scouted,
        e.Searched,
        e.Serviced,
        e.StrikeSent,
    }
)


def audience(event: e.Event) -> tuple[Side, ...]:
    kind = type(event)
    if kind in PUBLIC:
        return SIDES
    return (event.side,) if kind in OWNER_ONLY and event.side else ()

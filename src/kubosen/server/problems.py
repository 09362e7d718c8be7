"""Why a request is refused: a status, a code for programs and a sentence for people."""

from typing import Final, NotRequired, TypedDict

from kubosen.fog.view import View
from kubosen.rules.table import Refusal
from kubosen.words.messages import say
from kubosen.words.names import Names

STATUS: Final = {
    "bad_request": 400,
    "missing": 400,
    "bad_sweep": 400,
    "bad_host": 400,
    "no_seat": 401,
    "bad_origin": 403,
    "still_secret": 403,
    "lab_closed": 403,
    "not_found": 404,
    "no_invite": 404,
    "no_key": 404,
    "no_campaign": 404,
    "no_lab_run": 404,
    "bad_method": 405,
    "too_slow": 408,
    "stale": 409,
    "not_your_move": 409,
    "handover": 409,
    "wrong_mode": 409,
    "no_service": 409,
    "not_over": 409,
    "not_late": 409,
    "not_choosing": 409,
    "cannot_branch": 409,
    "just_started": 409,
    "already_joined": 409,
    "chat_full": 409,
    "lab_in_use": 409,
    "too_many_devices": 409,
    "invite_used": 410,
    "invite_expired": 410,
    "invite_closed": 410,
    "code_expired": 410,
    "too_large": 413,
    "too_long_to_replay": 413,
    "illegal": 422,
    "bad_file": 422,
    "bad_plan": 422,
    "cannot_edit": 422,
    "unprintable": 422,
    "unknown_opponent": 422,
    "no_such_step": 422,
    "save_not_shared": 422,
    "chat_length": 422,
    "bad_mail_address": 422,
    "webhook_not_allowed": 422,
    "wrong_code": 422,
    "too_many_requests": 429,
    "too_many_new_games": 429,
    "too_many_kits": 429,
    "too_many_lab_runs": 429,
    "too_much_chat": 429,
    "too_much_editing": 429,
    "too_many_streams": 429,
    "too_many_messages": 429,
    "fault": 500,
    "unreadable_game": 500,
    "no_maps": 501,
    "no_printer": 501,
    "no_answer": 503,
    "lab_busy": 503,
    "no_review": 503,
    "printer_busy": 503,
    "printer_slow": 503,
    "server_full": 503,
    "storage": 507,
}


class PlainProblem(TypedDict):
    """`reason` and `order` come with an illegal order."""

    error: str
    message: str
    reason: NotRequired[str]
    order: NotRequired[str]


class Problem(Exception):
    """`code` is a key under `server` in the catalogue, and `details` fill it in."""

    def __init__(self, code: str, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.details = details

    @property
    def status(self) -> int:
        return STATUS[self.code]

    def to_dict(self, language: str) -> PlainProblem:
        return {"error": self.code, "message": say(f"server.{self.code}", language, **self.details)}


class Illegal(Problem):
    """An order that the rules forbid. With the side's view, its pieces are called by name."""

    def __init__(self, refusal: Refusal, order: str = "", view: View | None = None) -> None:
        super().__init__("illegal")
        self.refusal = refusal
        self.order = order
        self.view = view

    def to_dict(self, language: str) -> PlainProblem:
        reason, details, view = self.refusal.reason, self.refusal.details, self.view
        if view:
            message = Names(view, language).say(f"refusal.{reason}", **details)
        else:
            message = say(f"refusal.{reason}", language, **details)
        return {"error": self.code, "message": message, "reason": reason, "order": self.order}


class CannotStart(Exception):
    """The server cannot run. The message says why, and what to do."""

    def __init__(self, key: str, **details: object) -> None:
        super().__init__(say(f"serve.{key}", **details))

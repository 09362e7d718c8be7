"""The button beside each battle."""

from pathlib import Path

import pypdfium2
import pytest
from playwright.sync_api import expect

from kubosen.files.battles import shipped_scenarios

pytestmark = pytest.mark.browser


def test_a_battle_that_is_not_the_chosen_one_is_printed(player, server):
    page = player.spare_the_painter().page
    page.goto(server.url)
    page.wait_for_selector(".battles")
    expect(page.locator(".battles .print-kit")).to_have_count(len(shipped_scenarios()) + 1)
    player.press("Print as a board game: Savo Island")
    page.get_by_label("The map on one page").check()
    with page.expect_download(timeout=120_000) as coming:
        player.press("Make the PDF")
    assert coming.value.suggested_filename == "savo-island-poster.pdf"
    (sheet,) = pypdfium2.PdfDocument(Path(coming.value.path()).read_bytes())
    assert "Savo Island" in sheet.get_textpage().get_text_range()
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator(".battles input:checked + span b")).to_have_text("Eastern Solomons")

"""Steps that the tests of pages share."""

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def colour(canvas):
    pixel = canvas.evaluate("canvas => [...canvas.getContext('2d').getImageData(5, 5, 1, 1).data]")[:3]
    return pixel.index(max(pixel))


def stir(page):
    press(page, "Start the clock")
    page.locator("canvas[data-t]").click()
    expect(page.locator(".menu button")).to_contain_text("Stir the pot")
    page.keyboard.press("1")
    expect(page.get_by_role("heading", name="The task is done")).to_be_visible()


def give_marks(page, mark):
    expect(page.get_by_role("radiogroup")).to_have_count(5)
    for group in page.get_by_role("radiogroup").all():
        group.get_by_role("radio", name=str(mark)).check()
    press(page, "Save rating")

"""Film a drag in lesson 02 for the README: `python -m tools.film`."""

import io

from PIL import Image

from tools.build import ROOT
from tools.lab import centre, chromium, run_all, running_lab

STEPS, PIXELS = 12, 112


def main() -> None:
    with (
        chromium() as browser,
        running_lab(browser) as lab,
        lab.open("notebooks/02_core_metrics.ipynb", width=1000) as page,
    ):
        run_all(page)
        cell = page.locator(".jp-Cell", has_text='explore("two_models")')
        cell.scroll_into_view_if_needed()
        x, y = centre(cell.get_by_label("Model A's prediction for parcel 4"))
        box, frames = cell.locator(".mc-explorer").bounding_box(), []
        page.mouse.move(x, y)
        page.mouse.down()
        for step in range(STEPS + 1):
            page.mouse.move(x, y - PIXELS * step / STEPS)
            page.wait_for_timeout(200)
            frames.append(Image.open(io.BytesIO(page.screenshot(clip=box))).convert("RGB"))
    one_way = [1500, *[130] * (STEPS - 1)]
    frames[0].save(
        ROOT / "docs" / "drag.gif",
        save_all=True,
        append_images=[*frames[1:], *frames[-2:0:-1]],
        duration=one_way * 2,
        loop=0,
    )


if __name__ == "__main__":
    main()

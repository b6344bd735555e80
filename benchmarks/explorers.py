"""Every explorer, inside its lesson, against `interact` with matplotlib, in real JupyterLab and Chromium."""

import itertools
import math
import re
import statistics
import sys
import time

from playwright.sync_api import Locator, Page

from course_utils import bank
from course_utils.marking.lesson import Lesson
from tools.lab import Lab, centre, chromium, run_all, running_lab
from tools.validate import lesson_text

# What only Python's answer can change. The handle itself moves without waiting for it.
ANSWER = '.mc-readings, [data-part^="marks"]'
# The usual way to write one: 30 points, a fitted line, the residuals and two metrics.
PEER = """
import matplotlib.pyplot as plt, numpy as np
from ipywidgets import FloatSlider, interact

x = np.linspace(0, 10, 30)
y = 2 * x + np.random.default_rng(0).normal(0, 2, 30)

@interact(last=FloatSlider(20, min=0, max=40, step=0.1))
def draw(last):
    y[-1] = last
    fitted = np.polyval(np.polyfit(x, y, 1), x)
    fig, (left, right) = plt.subplots(1, 2, figsize=(9, 3.3))
    left.scatter(x, y); left.plot(x, fitted); left.vlines(x, y, fitted)
    left.set(xlabel="x", ylabel="y", ylim=(-5, 45), title=f"MAE {np.abs(y - fitted).mean():.2f}")
    right.bar(x, np.abs(y - fitted), width=0.25)
    right.set(xlabel="x", ylabel="size of miss", title=f"RMSE {np.std(y - fitted):.2f}")
    plt.show()
"""
# Notes when a key goes down, and the end of each frame that paints a picture unlike the last.
_WATCH = """(output, selector) => {
    window.paints = [];
    window.watching?.abort();
    const { signal } = (window.watching = new AbortController());
    addEventListener('keydown', () => window.pressed = performance.now(), {capture: true, signal});
    const afterPaint = new MessageChannel();
    afterPaint.port1.onmessage = () => paints.push(performance.now());
    let last;
    const frame = () => {
        const parts = [...output.querySelectorAll(selector)];
        const now = parts.map(part => part.complete === false ? '' : part.outerHTML).join('');
        if (now && now !== last) {
            last = now;
            afterPaint.port2.postMessage(0);
        }
    };
    // Not every frame: with one always due, Chromium holds messages back after a key press.
    const soon = () => requestAnimationFrame(frame);
    const observer = new MutationObserver(soon);
    observer.observe(output, {subtree: true, childList: true, attributes: true, characterData: true});
    signal.onabort = () => observer.disconnect();
    output.addEventListener('load', soon, {capture: true, signal});
    frame();
}"""
# As if the kernel were on a hub whose answers take 100 ms longer.
_FAR_AWAY = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), 100); };
}"""
# In the screen's pixels, along the handle's finest axis: its step, and the room on each side.
_TRACK = """handle => {
    if (!handle.dataset.tracks) return [0, 1, 0, 72];
    const { a: scale } = handle.getScreenCTM(), at = handle.getAttribute('transform').match(/-?[\\d.]+/g);
    return JSON.parse(handle.dataset.tracks)
        .flatMap((track, axis) => track ? [[axis, ...[Math.abs(track[1]), at[axis] - track[2],
            track[3] - at[axis]].map(pixels => pixels * scale)]] : [])
        .sort((one, other) => one[1] - other[1])[0];
}"""
_NEXT_PAINT = """() => new Promise(done => {
    const look = () => paints.some(t => t > pressed) || performance.now() > pressed + 2000
        ? done((paints.find(t => t > pressed) ?? performance.now()) - pressed) : setTimeout(look, 20);
    look();
})"""


def key_to_paint(page: Page, handle: Locator) -> float:
    handle.focus()
    times = []
    for press in range(18):
        page.wait_for_timeout(100 + 7 * press % 17)  # Out of step with the screen's 60 Hz.
        page.keyboard.press("ArrowLeft" if press % 2 else "ArrowRight")
        times.append(page.evaluate(_NEXT_PAINT))
    return statistics.median(times[2:])


def frames_a_second(page: Page, handle: Locator, seconds: float = 2) -> float:
    """Drag to and fro within the handle's range, so fast that each move reaches a new place."""
    x, y = centre(handle)
    axis, snap, before, after = handle.evaluate(_TRACK)
    stride = max(9, snap)
    steps = max(1, int(min(72, max(before, after) + 0.5) // stride))
    reach = math.copysign(steps * stride, after - before)
    ends = itertools.cycle([(x, y + reach) if axis else (x + reach, y), (x, y)])
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate("paints.length = 0")
    started = time.perf_counter()
    while (elapsed := time.perf_counter() - started) < seconds:
        page.mouse.move(*next(ends), steps=steps)
    frames = page.evaluate("paints.length")
    page.mouse.up()
    return frames / elapsed


def measure(page: Page, output: Locator, handle: str, picture: str) -> tuple[float, float]:
    """Key to paint in milliseconds, and frames a second."""
    centre(first := output.locator(handle).first)
    page.wait_for_timeout(700)
    output.evaluate(_WATCH, picture)
    return key_to_paint(page, first), frames_a_second(page, first)


def explorers_of(lesson: Lesson) -> list[str]:
    return re.findall(r'^explore\("(\w+)"\)', lesson_text(lesson), re.MULTILINE)


def peer(lab: Lab, run: int) -> tuple[float, float]:
    with lab.open(lab.write(f"peer{run}.ipynb", PEER)) as page:
        run_all(page)
        page.wait_for_selector(".jp-RenderedImage img", state="attached")
        return measure(
            page, page.locator(".jp-OutputArea").first, ".noUi-handle", ".jp-RenderedImage img"
        )


def main(numbers: list[int]) -> None:
    with chromium() as browser, running_lab(browser) as lab:
        runs = [peer(lab, run) for run in range(3)]
        peer_ms, peer_frames = map(statistics.median, zip(*runs, strict=True))
        print(f"The peer: {peer_ms:.0f} ms and {peer_frames:.1f} frames a second. Its runs: {runs}")
        print(f"{'':26}key to paint  frames a second   the handle, 100 ms away")
        for lesson in map(bank.lesson, numbers) if numbers else bank.lessons():
            with lab.open(f"notebooks/{lesson.filename}") as page:
                run_all(page)
                page.wait_for_timeout(1000)  # JupyterLab then scrolls to the last cell.
                outputs = {
                    name: page.locator(".jp-Cell", has_text=f'explore("{name}")')
                    for name in explorers_of(lesson)
                }
                near = {}
                for name, cell in outputs.items():
                    cell.scroll_into_view_if_needed()
                    near[name] = measure(page, cell, ".mc-handle", ANSWER)
                page.evaluate(_FAR_AWAY)
                for name, (ms, frames) in near.items():
                    outputs[name].scroll_into_view_if_needed()
                    far_ms, far_frames = measure(page, outputs[name], ".mc-handle", ".mc-handle")
                    print(
                        f"{lesson.number:02} {name:22}{ms:4.0f} ms {peer_ms / ms:4.1f}×  {frames:4.0f} "
                        f"{frames / peer_frames:4.1f}×        {far_ms:4.0f} ms {far_frames:4.0f}"
                    )


if __name__ == "__main__":
    main([int(number) for number in sys.argv[1:]])

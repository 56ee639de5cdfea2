"""What every screen is held to."""

import pytest

from tests.daemons import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
_SERIOUS_FAULTS = """async () => {
    for (const animation of document.getAnimations()) animation.cancel();
    // To preload style sheets axe makes inline copies, which the page's security policy forbids.
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""
_OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def check_screen(page):
    """axe-core finds no serious fault in light or dark, and the screen fits a narrow phone."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        faults = page.evaluate(_SERIOUS_FAULTS)
        assert faults == [], (scheme, faults)
    size = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate(_OVERFLOW) <= 0
    page.set_viewport_size(size)

"""Draws speed ratios as bars on a logarithmic axis, in SVG."""
import math
from html import escape

WIDTH, LABELS, MARGIN, ROW, TOP = 720, 180, 50, 18, 56


def bar_chart(title: str, ratios: dict[str, float]) -> str:
    lowest = min(0, math.floor(math.log2(min(ratios.values()))))
    highest = max(1, math.ceil(math.log2(max(ratios.values()))))
    bottom = TOP + ROW * len(ratios)

    def x(ratio: float) -> float:
        share = (math.log2(ratio) - lowest) / (highest - lowest)
        return round(LABELS + share * (WIDTH - LABELS - MARGIN), 1)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 12}" '
        'font-family="sans-serif" font-size="12" fill="#222">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="10" y="22" font-size="14" font-weight="bold">{escape(title)}</text>',
    ]
    for tick in (2.0**power for power in range(lowest, highest + 1)):
        colour = "#222" if tick == 1 else "#ddd"
        parts += [
            f'<path d="M{x(tick)} {TOP - 4}V{bottom}" stroke="{colour}"/>',
            f'<text x="{x(tick)}" y="{TOP - 9}" text-anchor="middle">{tick:g}x</text>',
        ]
    for index, (name, ratio) in enumerate(ratios.items()):
        y = TOP + ROW * index
        left, right = sorted([x(1), x(ratio)])
        colour = "#2b6cb0" if ratio >= 1 else "#c53030"
        parts += [
            f'<text x="{LABELS - 8}" y="{y + 12}" text-anchor="end">{escape(name)}</text>',
            f'<path d="M{left} {y + 8}H{right}" stroke="{colour}" stroke-width="{ROW - 5}"/>',
            f'<text x="{right + 4:.1f}" y="{y + 12}">{ratio:.1f}x</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])

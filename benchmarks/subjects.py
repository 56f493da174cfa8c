"""The kernel's side of `sliders.py`: one two-panel picture shown three ways, and the swatch."""

import anywidget
import ipywidgets
import numpy as np
from latency import swatch
from matplotlib.patches import Rectangle

import shrinkage as sh
from shrinkage.explorer import Choice, Explorer, Point, Slider, browser, scene
from shrinkage.explorer.style import panels

STEPS = 101
X, y = sh.load("diabetes")
LAMS = np.geomspace(150, 15_000, STEPS)
PATH = sh.fit_path(X, y, lams=LAMS).betas[::-1]
PAIR = sh.fit_path(X[["bmi", "bp"]], y, lams=LAMS).betas[::-1]
CENTRE = sh.fit(X[["bmi", "bp"]], y, 0).beta
GRAM = X[["bmi", "bp"]].corr().to_numpy()


def draw(left, right):
    """The L1 ball on the loss contours, beside a path. Returns what moves, and how to move it."""
    offsets = np.dstack(np.meshgrid(*[np.linspace(-70, 90, 120)] * 2)) - CENTRE
    across, up = (offsets + CENTRE).transpose(2, 0, 1)
    loss = np.einsum("...i,ij,...j", offsets, GRAM, offsets) ** 0.5
    left.contourf(across, up, loss, 12, cmap="Oranges_r", alpha=0.5)
    left.contour(across, up, loss, 12, colors="0.5", linewidths=0.6)
    left.set(xlabel=r"$\beta_1$", ylabel=r"$\beta_2$", autoscale_on=False)
    left.set_title(r"$\frac{1}{2}\|y-Z\beta\|^2$ subject to $\|\beta\|_1\leq t$")
    right.semilogx(LAMS, PATH)
    right.set(xlabel=r"$\lambda$", ylabel=r"$\hat\beta_j(\lambda)$", title="Lasso path")
    (ball,), (ring,) = left.fill([0], [0], alpha=0.4), left.plot([], [])
    (point,), (dots,) = left.plot([], [], "ko"), right.plot([], [], "ko", markersize=4)
    cursor = right.axvline(LAMS[0], color="k")
    label = right.text(0.7, 0.92, "", transform=right.transAxes)
    angles = np.linspace(0, 2 * np.pi, 60)
    unit = np.c_[np.cos(angles), np.sin(angles)] @ np.linalg.inv(np.linalg.cholesky(GRAM))

    def move(step):
        beta, lam = PAIR[step], LAMS[step]
        ball.set_xy(abs(beta).sum() * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]]))
        ring.set_data(*(CENTRE + np.sqrt((beta - CENTRE) @ GRAM @ (beta - CENTRE)) * unit).T)
        point.set_data(*beta[:, None])
        cursor.set_xdata([lam, lam])
        dots.set_data([lam] * 10, PATH[step])
        label.set_text(f"λ = {lam:.0f}")

    return [ball, ring, point, cursor, dots, label], move


@scene
def as_explorer():
    """Every control moves the same picture."""
    figure, axes = panels(2, height=4.2)
    moving, move = draw(*axes)

    def update(main, other, button, point):
        step = (main + other + button + round(point.sum())) % STEPS
        move(step)
        return f"Step {step}."

    controls = {name: Slider(name, range(STEPS), 0) for name in ("main", "other")}
    controls["button"] = Choice("button", {f"add {count}": count for count in range(4)})
    controls["point"] = Point("point", axes[0], (10, 10))
    return Explorer(figure, update, moving=moving, controls=controls, alt="The benchmark.")


def with_interact():
    import matplotlib.pyplot as plt

    def plot(step):
        figure, axes = plt.subplots(1, 2, figsize=(10, 4.2))
        draw(*axes)[1](step)
        figure.add_artist(Rectangle((0, 0.85), 0.07, 0.15, color=np.divide(swatch(step), 255)))
        plt.show()

    plt.close(plt.figure())  # starts the inline backend
    ipywidgets.interact(plot, step=ipywidgets.IntSlider(0, 0, STEPS - 1, layout={"width": "900px"}))


class Floor(anywidget.AnyWidget):
    """The least that a browser can do: recolour a box."""

    _esm = f"""export default {{ render({{ el }}) {{
      el.innerHTML = `<input type=range max={STEPS - 1} value=0 style="width: 900px">
        <div class=floor style="width: 60px; height: 60px"></div>`;
      const [input, colours] = [el.firstChild, {[list(swatch(step)) for step in range(STEPS)]}];
      (input.oninput = () => (el.lastChild.style.background = `rgb(${{colours[input.value]}})`))();
    }} }}"""


def add_swatches():
    """Give every explorer's frames a swatch whose colour follows the positions of the controls."""
    plain_draw = browser.draw

    def draw_with_swatch(explorer, controls, positions):
        positions, overlay, caption = plain_draw(explorer, controls, positions)
        number = sum(at if isinstance(at, int) else round(997 * sum(at)) for at in positions)
        box = f'<rect width="40" height="40" fill="rgb{swatch(number)}"/></svg>'
        return [positions, overlay.replace("</svg>", box), caption]

    browser.draw = draw_with_swatch

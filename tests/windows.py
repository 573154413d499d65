"""Plays the real program on a real X server: XTEST for hands, pixels for eyes."""

import os
import subprocess
import time
from contextlib import contextmanager, suppress

from PIL import Image, ImageChops, ImageOps
from Xlib import XK, X, display, error
from Xlib.ext import xtest
from Xlib.protocol import display as protocol
from Xlib.protocol import event

from tests.lettering import SCALES, outline_mask
from tests.program import PATIENCE, XDEMINEUR

_NUMBERS = {
    (0, 0, 255): "1",
    (0, 112, 0): "2",
    (224, 0, 0): "3",
    (0, 0, 128): "4",
    (128, 0, 0): "5",
}
_RED, _WHITE, _BLACK, _FAINT = (255, 0, 0), (255, 255, 255), (0, 0, 0), (77, 77, 77)


def until(condition, what="the condition"):
    """Windows come and go while they are looked at, so an X error just means not yet."""
    deadline = time.monotonic() + PATIENCE
    while True:
        with suppress(error.XError):
            if value := condition():
                return value
        assert time.monotonic() < deadline, f"gave up on {what() if callable(what) else what}"
        time.sleep(0.005)


@contextmanager
def running(*command, **options):
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.communicate(timeout=5)
        except subprocess.TimeoutExpired:
            process.kill()
            process.communicate()


@contextmanager
def x_server(*arguments, program="Xvfb", screen="1400x1000x24"):
    """Yields the process, with the name of its display as `name`."""
    reader, writer = os.pipe()
    screens = ("-screen", "0", screen) if program == "Xvfb" else ()
    command = program, "-displayfd", str(writer), "-noreset", *screens, *arguments
    with running(*command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        with open(reader) as pipe:
            server.name = f":{int(pipe.readline())}"
        yield server


class Desktop:
    def __init__(self, name):
        self.name = name
        self.x = until(lambda: _connect(name), "the server")
        self.root = self.x.screen().root
        self.games = []

    def __enter__(self):
        self.x.set_input_focus(X.PointerRoot, X.RevertToPointerRoot, X.CurrentTime)
        self.move(self.x.screen().width_in_pixels - 1, self.x.screen().height_in_pixels - 1)
        return self

    def __exit__(self, *_):
        for game in self.games:
            game.process.kill()
            if not game.process.stderr.closed:
                print(game.process.communicate()[1], end="")  # It shows if the test has failed.
        with suppress(error.ConnectionClosedError):
            for button in (1, 2, 3):
                self.release(button)
            until(lambda: not self.find("xdémineur"), "the windows to go")
            self.x.close()

    def start(self, *arguments, command=XDEMINEUR, menu="Settings", **options):
        """Returns when the game has drawn itself, with the pointer over it."""
        known = {window.id for window in self.find("xdémineur")}
        options["env"] = os.environ | {"DISPLAY": self.name} | options.get("env", {})
        process = subprocess.Popen(
            [*command, *map(str, arguments)], stderr=subprocess.PIPE, text=True, **options
        )
        game = Player(self, process)
        self.games.append(game)

        def new_window():
            assert process.poll() is None, process.stderr.read()
            return next((it for it in self.find("xdémineur") if it.id not in known), None)

        game.window = until(new_window, "the window")
        game.field = self.find("minefield", game.window)[0]
        game.wait_for_text(menu)
        game.point(game.window, 5, 40)
        return game

    def untrusted(self, folder):
        """The environment of a client that sees hardly any extension, as under `ssh -X`."""
        path = folder / "untrusted"
        path.touch()
        command = "xauth", "-q", "-f", path, "generate", self.name, ".", "untrusted"
        subprocess.run(command, check=True)
        return {"XAUTHORITY": str(path)}

    def find(self, title, under=None):
        """The mapped windows whose title begins so."""
        found = []
        with suppress(error.XError):
            for child in (under or self.root).query_tree().children:
                with suppress(error.XError):
                    if child.get_attributes().map_state != X.IsViewable:
                        continue
                    if title_of(child).startswith(title):
                        found.append(child)
                    else:
                        found += self.find(title, child)
        return found

    def place(self, window):
        origin, size = self.root.translate_coords(window, 0, 0), window.get_geometry()
        return origin.x, origin.y, size.width, size.height

    def screenshot(self, window):
        """What the screen shows there, with whatever lies on top."""
        x, y, width, height = self.place(window)
        screen = self.x.screen()
        width = min(width, screen.width_in_pixels - x)
        height = min(height, screen.height_in_pixels - y)
        data = self.root.get_image(x, y, width, height, X.ZPixmap, 0xFFFFFFFF).data
        data = data.encode("latin-1") if isinstance(data, str) else data
        size, stride = (width, height), len(data) // height
        if screen.root_depth == 8:
            image = Image.frombytes("P", size, data, "raw", "P", stride)
            colours = screen.default_colormap.query_colors(range(256))
            image.putpalette([part >> 8 for c in colours for part in (c.red, c.green, c.blue)])
            return image.convert("RGB")
        if screen.root_depth == 30:
            words = memoryview(data).cast("I")
            data = bytes(word >> shift & 0xFF for word in words for shift in (2, 12, 22, 0))
        raw = "BGR;16" if screen.root_depth == 16 else "BGRX"
        return Image.frombytes("RGB", size, data, "raw", raw, stride)

    def lettering(self, text):
        """How the font `fixed` shows this text, as a mask."""
        size = 6 * len(text), 13
        bitmap = self.root.create_pixmap(*size, 1)
        gc = bitmap.create_gc(foreground=1, background=0)
        bitmap.image_text(gc, 0, 11, text.encode("latin-1"))
        data = bitmap.get_image(0, 0, *size, X.XYPixmap, 1).data
        gc.free()
        bitmap.free()
        data = data.encode("latin-1") if isinstance(data, str) else data
        return Image.frombytes("1", size, data, "raw", "1;R", len(data) // 13).convert("L")

    def fake(self, kind, detail=0, **place):
        xtest.fake_input(self.x, kind, detail, **place)
        self.x.sync()

    def move(self, x, y):
        self.fake(X.MotionNotify, x=x, y=y, root=self.root)

    def press(self, button=1):
        self.fake(X.ButtonPress, button)

    def release(self, button=1):
        self.fake(X.ButtonRelease, button)

    def click(self, button=1):
        self.press(button)
        self.release(button)

    def keys(self, strokes):
        """Such as "Right f Control_L+n". A number is a key code."""
        for stroke in strokes.split():
            codes = [self.keycode(name) for name in stroke.split("+")]
            for kind, order in ((X.KeyPress, codes), (X.KeyRelease, reversed(codes))):
                for code in order:
                    xtest.fake_input(self.x, kind, code)
        self.x.sync()

    def keycode(self, name):
        is_code = name.isdigit() and len(name) > 1
        return int(name) if is_code else self.x.keysym_to_keycode(XK.string_to_keysym(name))

    def focus(self, window):
        window.set_input_focus(X.RevertToParent, X.CurrentTime)
        self.x.sync()

    def other_window(self, x=900, y=700, width=200, height=150):
        window = self.root.create_window(x, y, width, height, 0, 0, background_pixel=0x336699)
        window.set_wm_name("other")
        window.set_wm_hints(flags=1, input=1)
        window.set_wm_normal_hints(flags=1)
        window.map()
        until(lambda: window.get_attributes().map_state == X.IsViewable, "the other window")
        return window

    def send_message(self, window, kind, data, *, to_manager):
        message = event.ClientMessage(
            window=window, client_type=self.x.get_atom(kind), data=(32, [*data, 0, 0, 0, 0][:5])
        )
        if to_manager:
            self.root.send_event(message, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        else:
            window.send_event(message)
        self.x.sync()

    def close(self, window):
        """As the button in its title bar does."""
        delete = self.x.get_atom("WM_DELETE_WINDOW")
        self.send_message(window, "WM_PROTOCOLS", [delete], to_manager=False)

    def server_time(self):
        window = self.root.create_window(0, 0, 1, 1, 0, 0, event_mask=X.PropertyChangeMask)
        window.set_wm_name("clock")
        while (news := self.x.next_event()).type != X.PropertyNotify or news.state:
            pass
        window.destroy()
        return news.time


def _connect(name):
    # The library keeps one table for all servers, though their extensions differ.
    protocol.Display.event_classes = event.event_class.copy()
    with suppress(error.ConnectionClosedError):  # Xvfb can drop a client that comes as others go.
        return display.Display(name)


def title_of(window):
    name = window.get_property(39, X.AnyPropertyType, 0, 100)
    return name.value.decode("latin-1") if name else ""


class Player:
    def __init__(self, desktop, process):
        self.desktop, self.process = desktop, process
        self.window = self.field = None
        self.keys = desktop.keys

    @property
    def title(self):
        return title_of(self.window)

    @property
    def view(self):
        """Pitch, x and y."""
        atom = self.desktop.x.get_atom("_XDEMINEUR_VIEW")
        return tuple(self.field.get_full_property(atom, X.AnyPropertyType).value)

    @property
    def size(self):
        return self.desktop.place(self.window)[2:]

    def point(self, window, x, y):
        left, top, _, _ = self.desktop.place(window)
        self.desktop.move(left + x, top + y)

    def point_at(self, column, row):
        pitch, x, y = self.view
        self.point(self.field, column * pitch + pitch // 2 - x, row * pitch + pitch // 2 - y)

    def click(self, column, row, button=1):
        self.point_at(column, row)
        self.desktop.click(button)

    def click_text(self, text, window=None):
        self.point(window or self.window, *self.wait_for_text(text, window))
        self.desktop.click()

    def screenshot(self, window=None):
        return self.desktop.screenshot(window or self.window)

    def dialog(self, title):
        window = until(lambda: self.desktop.find(title), f"the dialog {title}")[0]
        self.wait_for_text("Close", window)
        return window

    def find_text(self, text, window=None, zooms=(1, 2, 3, 4), scales=SCALES):
        """The middle of the text, where it stands on one line with every pixel sharp.

        It is looked for in `fixed` at these zooms, and in the outline font at these scales.
        """
        image, mask = self.screenshot(window).convert("L"), self.desktop.lettering(text)
        mask = mask.crop(mask.getbbox())
        masks = [ImageOps.scale(mask, zoom, Image.Resampling.NEAREST) for zoom in zooms]
        masks += [outline_mask(text, scale) for scale in scales]
        # Black and white first: they are the likeliest inks.
        greys = sorted(image.getcolors(), key=lambda found: found[1] not in (0, 255))
        least_ink = min(wanted.histogram()[255] for wanted in masks)
        for grey in (grey for count, grey in greys if count >= least_ink):
            inked = image.point([255 * (value == grey) for value in range(256)]).tobytes()
            for wanted in masks:
                if place := _locate(wanted, inked, image.width):
                    return place
        return None

    def wait_for_text(self, text, window=None):
        return until(lambda: self.find_text(text, window), f"the text {text!r}")

    def wait_for_title(self, ending):
        until(lambda: self.title.endswith(ending), lambda: f"{ending!r}; it is {self.title!r}")

    def squares(self):
        """The classic theme's pixels, read back into the symbols of `pictures`. Blank is 0."""
        image, pitch = self.screenshot(self.field), self.view[0]
        return " ".join(
            "".join(
                _symbol(image.crop((x, y, x + pitch, y + pitch)))
                for x in range(0, image.width, pitch)
            )
            for y in range(0, image.height, pitch)
        )

    def wait_for_squares(self, picture):
        wanted = " ".join(picture.split())
        until(lambda: self.squares() == wanted, lambda: f"{wanted}; it shows {self.squares()}")

    def end(self, keys="q"):
        """The exit status, and what was written to standard error."""
        self.keys(keys)
        complaints = self.process.communicate(timeout=PATIENCE)[1]
        return self.process.returncode, complaints


def same(one, other):
    return one.size == other.size and not ImageChops.difference(one, other).getbbox()


def _locate(wanted, pixels, width):
    rows = [wanted.crop((0, y, wanted.width, y + 1)).tobytes() for y in range(wanted.height)]
    key = max(range(len(rows)), key=lambda y: rows[y].count(b"\0\xff"))
    at = -1
    while (at := pixels.find(rows[key], at + 1)) >= 0:
        top = at - key * width
        if top >= 0 and all(pixels.startswith(row, top + y * width) for y, row in enumerate(rows)):
            return top % width + wanted.width // 2, top // width + wanted.height // 2
    return None


def _symbol(square):
    edge = square.width // 5
    inside = square.crop((edge, edge, square.width - edge - 1, square.height - edge - 1))
    counts = {colour: count for count, colour in inside.getcolors()}
    raised = square.getpixel((edge // 2, square.height // 2)) == _WHITE
    if _RED in counts:
        return "X" if _WHITE in counts else "#" if _FAINT in counts else "F"
    if _BLACK in counts:
        return "*" if _WHITE in counts else "?"
    return "." if raised else next((n for rgb, n in _NUMBERS.items() if rgb in counts), "0")

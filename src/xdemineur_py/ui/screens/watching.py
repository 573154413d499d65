"""A finished game, played back."""

from collections.abc import Sequence
from functools import partial

from xdemineur_py.core.game import Game
from xdemineur_py.core.ranking import League
from xdemineur_py.core.record import GameRecord
from xdemineur_py.language import _
from xdemineur_py.play.match import Match
from xdemineur_py.play.rematches import taken_over
from xdemineur_py.play.replay import Replay
from xdemineur_py.ui.bars import Button, ReplayBar
from xdemineur_py.ui.commands import Actions
from xdemineur_py.ui.frame import Frame
from xdemineur_py.ui.screens.screen import Screen
from xdemineur_py.ui.services import Services
from xdemineur_py.ui.text import endings, status
from xdemineur_py.ui.text.wrapping import cells
from xdemineur_py.ui.view import Cursor, View

_PLAY, _PAUSE, _TAKE_OVER = _("Play"), _("Pause"), _("Take over")


class Watching(Screen):
    """`switches` are the commands that lead to a game: "take_over" and "race"."""

    exit_command = "stop_watching"

    def __init__(self, services: Services, view: View, replay: Replay, switches: Actions) -> None:
        super().__init__(services, view)
        self.replay = replay
        self._switches = switches
        view.cursor_state = Cursor.UNUSED
        replay.start()

    @property
    def game(self) -> Game:
        return self.replay.game

    @property
    def caption(self) -> str:
        return status.caption(League.of(self.game, self.replay.record.facts))

    @property
    def time_ms(self) -> int:
        return self.replay.time_ms

    @property
    def due_ms(self) -> int | None:
        return self.replay.due_ms

    @property
    def finished(self) -> GameRecord:
        return self.replay.record

    def message(self) -> list[str]:
        notices = status.notices(self.view.notices, self.services.keyless)
        if self.game.state.over:
            return [*endings.ending_watched(self.game, self.coach), *notices]
        remarks = endings.lesson(self.coach) or status.odds(self.coach, self.game.board)
        return notices or [endings.replay_state(self.replay), *remarks]

    def actions(self) -> Actions:
        replay = self.replay
        return {
            **self._switches,
            "to_start": partial(replay.seek, 0),
            "to_end": partial(replay.seek, 1),
            "step_back": lambda: replay.stop_at(replay.step - 1),
            "step_forward": lambda: replay.stop_at(replay.step + 1),
            "tenth_back": lambda: replay.seek(replay.progress - 0.1),
            "tenth_forward": lambda: replay.seek(replay.progress + 0.1),
            "play_or_pause": replay.toggle_playing,
            "slower": partial(replay.change_speed, -1),
            "faster": partial(replay.change_speed, 1),
            "odds": self.toggle_odds,
            "explain": self._explain,
        }

    def offers(self) -> Sequence[str]:
        return ("play_or_pause", "next_moment", "explain", "odds", "race", "stop_watching")

    def extend(self, frame: Frame) -> Frame:
        toggle = _PAUSE if self.replay.playing else _PLAY
        buttons = [
            Button("to_start", "|<", "|<"),
            Button("step_back", "<", "<"),
            Button("play_or_pause", toggle, max(_PLAY, _PAUSE, key=cells)),
            Button("step_forward", ">", ">"),
            Button("to_end", ">|", ">|"),
            Button("slower", "-", "-"),
            Button("faster", "+", "+"),
            Button("take_over", _TAKE_OVER, _TAKE_OVER),
        ]
        return frame._replace(replay=ReplayBar(self.replay.progress, buttons))

    def seek(self, share: float) -> None:
        self.replay.seek(share)

    def advance(self) -> None:
        self._catch_up()
        super().advance()

    def match_from_here(self) -> Match:
        """From the end, with the last move undone."""
        replay = self.replay
        step = max(replay.step - (replay.at_end and replay.final.state.over), replay.first_step)
        return taken_over(replay.game_at(step), replay.record.facts)

    def _catch_up(self) -> None:
        if self.replay.advance():
            self.view.clear_remarks()
            self.coach.forget()
            if self.replay.step > self.replay.first_step:
                self.view.put_cursor(self.game.moves[-1].square)
            else:
                self.view.cursor_state = Cursor.UNUSED

    def _explain(self) -> None:
        self.replay.stop_at(self.replay.step)
        self._catch_up()
        self.coach.explain(self.game)

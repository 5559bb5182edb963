"""The installed package, in process and against the server at $DEALPROOF_TEST_SERVER."""

import dataclasses
import os
import pickle
import subprocess
import tempfile
import unittest
from pathlib import Path

import dealproof

SERVER = os.environ["DEALPROOF_TEST_SERVER"]
KNOWN = Path(os.environ["DEALPROOF_TEST_DATA"], "verdicts.txt")
GOLF = {"preset": "golf", "deal": 2}


class InProcess(unittest.TestCase):
    where = {}

    def refusal(self, function, *instances, **keywords):
        with self.assertRaises(dealproof.InputError) as caught:
            list(function(*instances, **keywords, **self.where))
        return caught.exception

    def test_a_win_is_verified(self):
        for game in GOLF, {"preset": "the-game", "deal": 10**20, "players": 3}:
            result = dealproof.solve(**game, **self.where)
            self.assertEqual((result.verdict, result.limit, result.score), ("winnable", None, None))
            self.assertEqual(result.rules.preset, game["preset"])
            self.assertGreater(result.statistics.solve_seconds, 0)
            replay = dealproof.verify(**game, play_order=result.play_order, **self.where)
            self.assertEqual(replay.outcome, "wins")
            moves = result.play_order.golf or result.play_order.the_game
            replay = dealproof.verify(**game, play_order=moves[:-1], **self.where)
            self.assertEqual((replay.outcome, replay.cards_left), ("unfinished", 1))

    def test_results_are_plain(self):
        result = dealproof.solve(**GOLF, best=True, **self.where)
        self.assertIs(dataclasses.asdict(result)["score"]["optimal"], True)
        self.assertEqual(pickle.loads(pickle.dumps(result)), result)

    def test_undecided_is_an_answer(self):
        result = dealproof.solve(preset="the-game", deal=1, work_limit=1, **self.where)
        self.assertEqual((result.verdict, result.limit), ("undecided", "work"))

    def test_cards_as_text_and_as_objects(self):
        text = "Talon:\nFoundations: KH\n2S AS"
        for wrap, verdict in (False, "unwinnable"), (True, "winnable"):
            result = dealproof.solve(text, preset="golf", wrap=wrap, **self.where)
            self.assertEqual(result.verdict, verdict)
        game = dealproof.Instance(the_game=dealproof.TheGameCards(deck=[3, 2, 4]))
        up = {"piles": [dealproof.Pile(kind="ascending")], "play": 1}
        self.assertEqual(dealproof.solve(game, hand=1, **up, **self.where).verdict, "unwinnable")
        self.assertEqual(dealproof.solve(game, hand=2, **up, **self.where).verdict, "winnable")
        self.assertIsNone(game.the_game_rules)

    def test_a_dealt_instance_goes_back_in(self):
        for preset in "golf", "tripeaks", "the-game":
            (dealt,) = dealproof.deal(preset=preset, deal=7, **self.where)
            self.assertEqual(dealt.deal, 7)
            by_number = dealproof.encode(preset=preset, deal=7, **self.where).summary
            by_cards = dealproof.encode(dealt.instance, **self.where).summary
            self.assertEqual(by_cards.fingerprint, by_number.fingerprint)

    def test_hints_lead_to_a_win(self):
        cards = dealproof.CardRange(lowest=2, highest=20)
        for game in GOLF, {"preset": "the-game", "deal": 1, "cards": cards}:
            played = []
            while not (hints := dealproof.hint(**game, played=played, **self.where)).won:
                self.assertEqual(hints.result.verdict, "winnable")
                played.append(hints.recommended)
            replay = dealproof.verify(**game, play_order=played, **self.where)
            self.assertEqual(replay.outcome, "wins")
        self.assertIn(dealproof.Move(end_turn=True), played)

    def test_advice_does_not_peek(self):
        # One of the 50 unseen cards is drawn, and eight are next to the five.
        advice = dealproof.advise("Talon: ??\nFoundations: 9H\n5S", preset="golf", **self.where)
        self.assertTrue(advice.chance.exact)
        self.assertAlmostEqual(advice.chance.value, 8 / 50)
        self.assertEqual(advice.moves[0].move.golf, dealproof.GolfMove(card="??", place=0))

    def test_survey_gives_the_known_verdicts(self):
        rows = [line.split() for line in KNOWN.read_text().splitlines()]
        letters = "".join(row[1] for row in rows if row[0] == "golf")[:300]
        known = [(deal, "winnable" if letter == "W" else "unwinnable")
                 for deal, letter in enumerate(letters, 1)]
        survey = dealproof.survey(preset="golf", deals=range(1, 301), **self.where)
        self.assertEqual([(judged.deal, judged.verdict) for judged in survey], known)

    def test_a_stream_may_be_left(self):
        survey = dealproof.survey(preset="golf", deals=range(5, 10**8), **self.where)
        self.assertEqual(next(survey).deal, 5)
        survey.close()
        self.assertEqual(list(survey), [])

    def test_simulate_gives_whole_deals_and_their_total(self):
        games = {"preset": "tripeaks", "deals": range(1, 4), "games": 100, "player": "casual"}
        simulation = dealproof.simulate(**games, **self.where)
        deals = list(simulation)
        self.assertEqual([(one.deal, one.games) for one in deals], [(1, 100), (2, 100), (3, 100)])
        self.assertEqual(simulation.total().wins, sum(one.wins for one in deals))
        self.assertEqual(simulation.total(), dealproof.simulate(**games, threads=1).total())
        texts = ["Talon:\nFoundations: KH\nAS", "Talon:\nFoundations: 9H\n5S"]
        simulation = dealproof.simulate(*texts, preset="golf", wrap=True, **self.where)
        self.assertEqual([one.wins for one in simulation], [1, 0])

    def test_generated_levels_can_be_won(self):
        layout = dealproof.Layout(text="Talon:\nFoundations: ??\n?? ?? ??\n?? ?? ??", stock=9)
        levels = list(dealproof.generate(preset="golf", layout=layout, wilds=1, player="casual",
                                         win_rate=0.5, count=2, games=200, **self.where))
        self.assertEqual([(one.level, one.target) for one in levels], [(1, 0.5), (2, 0.5)])
        for level in levels:
            self.assertEqual((len(level.instance.golf.stock), level.win_rate.games), (9, 200))
            replay = dealproof.verify(level.instance, play_order=level.play_order, **self.where)
            self.assertEqual(replay.outcome, "wins")

    def test_an_outside_solver_takes_the_cnf(self):
        with tempfile.NamedTemporaryFile() as file:
            cnf = dealproof.encode(**GOLF, **self.where)
            file.writelines(cnf)
            file.flush()
            model = subprocess.run(["cadical", "-q", file.name], capture_output=True).stdout
        result = dealproof.decode(
            **GOLF, model=model, fingerprint=cnf.summary.fingerprint, **self.where)
        self.assertEqual(result.verdict, "winnable")

    def test_a_loss_has_a_certificate(self):
        result, certificate = dealproof.certify(preset="golf", deal=3, **self.where)
        self.assertEqual(result.verdict, "unwinnable")
        check = dealproof.verify(preset="golf", deal=3, certificate=certificate, **self.where)
        self.assertEqual(check.outcome, "loss-proved")
        self.assertIsNone(dealproof.certify(**GOLF, **self.where)[1])

    def test_describe(self):
        self.assertIn("tripeaks", [one.name for one in dealproof.describe(**self.where).presets])

    def test_errors_name_the_field(self):
        error = pickle.loads(pickle.dumps(self.refusal(dealproof.solve, preset="gofl", deal=2)))
        self.assertEqual((error.code, error.reason, error.field),
                         ("invalid-argument", "BAD_INPUT", "instance.preset"))
        self.assertIn("did you mean 'golf'?", str(error))
        self.assertIsInstance(error, ValueError)
        for field, wrong in [
            ("instance.deal", {"deal": -1}),
            ("instance.deal", {"deal": 2.0}),
            ("instance.deal", {"deal": True}),
            ("instance.text", {"text": "AS"}),
            ("instance.preset", {"preset": "\udc80"}),
            ("instance.golf_rules.wrap", {"wrap": "no"}),
            ("instance.golf_rules.decks", {"decks": 2**32 + 1}),
            ("instance.golf_rules.decks", {"decks": -1}),
            ("instance.golf_rules.draw", {"draw": "stuck"}),
            ("instance.golf.stock", {"deal": None, "golf": dealproof.GolfCards(stock="7H")}),
            ("instance.golf.stock[1]", {"deal": None, "golf": {"stock": ["7H", None]}}),
            ("instance.golf", {"deal": None, "golf": {"talon": []}}),
            ("options.time_limit_seconds", {"time_limit_seconds": 0}),
            ("options.sat_options", {"sat_options": {"elim": 7}}),
        ]:
            self.assertEqual(self.refusal(dealproof.solve, **{**GOLF, **wrong}).field, field)
        self.assertEqual(self.refusal(dealproof.solve, Path("golf.txt")).field, "instance")
        self.assertEqual(self.refusal(dealproof.survey, deals=range(1, 9, 2)).field, "deals")
        self.assertEqual(self.refusal(dealproof.hint, **GOLF, played=["AC"]).field, "played[0]")
        with self.assertRaisesRegex(TypeError, "did you mean 'time_limit_seconds'"):
            dealproof.solve(**GOLF, time_limit=1, **self.where)


class OnServer(InProcess):
    where = {"server": SERVER}

    def test_several_servers_and_a_channel(self):
        import grpc

        with grpc.insecure_channel(SERVER) as channel:
            for server in f"{SERVER},{SERVER}", channel:
                self.assertEqual(dealproof.solve(**GOLF, server=server).verdict, "winnable")

    def test_what_is_no_server(self):
        for wrong in "", "localhost", "127.0.0.1:0", 50051:
            with self.assertRaisesRegex(dealproof.InputError, "server: .*HOST:PORT"):
                dealproof.describe(server=wrong)
        self.assertEqual(self.refusal(dealproof.describe, limits={"cards": 9}).field, "limits")


class Limits(unittest.TestCase):
    def test_they_apply_in_process(self):
        self.assertEqual(dealproof.describe(limits={"threads": 7}).limits.threads, 7)
        with self.assertRaisesRegex(dealproof.InputError, "51"):
            dealproof.solve(**GOLF, limits={"cards": 51})
        with self.assertRaisesRegex(dealproof.InputError, "did you mean 'threads'"):
            dealproof.solve(**GOLF, limits={"thread": 1})
        with self.assertRaisesRegex(dealproof.InputError, "limits.threads: expected a whole"):
            dealproof.solve(**GOLF, limits={"threads": "2"})

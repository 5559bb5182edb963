"""The package among its host's threads, signals, child processes and other modules."""

import concurrent.futures
import multiprocessing
import os
import socket
import subprocess
import sys
import textwrap
import unittest

import dealproof

PRELUDE = """
import os, signal, threading, time
import dealproof
SERVER = os.environ["DEALPROOF_TEST_SERVER"]
# A cover by paths does not decide this game.
ENDLESS = dict(preset="the-game", deal=1, hand=5, encoding="successor", time_limit_seconds=600)
"""


def verdict(deal):
    return dealproof.solve(preset="golf", deal=deal).verdict


class Host(unittest.TestCase):
    def printed(self, program, **environment):
        """All that the program prints. Only a hang takes a minute."""
        ended = subprocess.run([sys.executable, "-c", PRELUDE + textwrap.dedent(program)],
                               capture_output=True, text=True, timeout=60,
                               env={**os.environ, **environment})
        self.assertEqual((ended.returncode, ended.stderr), (0, ""))
        return ended.stdout.split()

    def test_another_thread_runs_and_its_ctrl_c_ends_the_call(self):
        self.assertEqual(self.printed("""
            signal.signal(signal.SIGINT, signal.default_int_handler)
            for server in None, SERVER:
                threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
                try:
                    dealproof.solve(**ENDLESS, server=server)
                except KeyboardInterrupt:
                    print(dealproof.solve(preset="golf", deal=2, server=server).verdict)
            """), ["winnable", "winnable"])

    def test_the_programs_own_handlers_run_during_a_call(self):
        self.assertEqual(self.printed("""
            def give_up(*_):
                raise TimeoutError
            def start_alarm(*_):
                print("noted")
                signal.setitimer(signal.ITIMER_REAL, 0.1)
            signal.signal(signal.SIGALRM, give_up)
            signal.signal(signal.SIGINT, start_alarm)
            threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
            try:
                dealproof.solve(**ENDLESS)
            except TimeoutError:
                while len(os.listdir("/proc/self/task")) > 1:
                    time.sleep(0.01)
                print("stopped")
            """), ["noted", "stopped"])

    def test_open_calls_do_not_hold_up_the_exit(self):
        self.assertEqual(self.printed("""
            threading.Thread(target=dealproof.solve, kwargs=ENDLESS, daemon=True).start()
            survey = dealproof.survey(preset="golf", deals=range(1, 10**8))
            print(next(survey).deal)
            time.sleep(0.2)
            """), ["1"])

    def test_a_child_process_leaves_its_parents_stream_alone(self):
        self.assertEqual(self.printed("""
            import warnings
            warnings.simplefilter("ignore", DeprecationWarning)
            deals = dealproof.deal(preset="golf", count=10**6)
            next(deals)
            if os.fork() == 0:
                try:
                    next(deals)
                except RuntimeError:
                    print(dealproof.solve(preset="golf", deal=2).verdict)
            else:
                print(os.wait()[1], next(deals).deal)
            """), ["winnable", "0", "2"])

    def test_pools_of_threads_and_processes(self):
        alone = [verdict(deal) for deal in range(1, 100)]
        with concurrent.futures.ThreadPoolExecutor(8) as pool:
            self.assertEqual(list(pool.map(verdict, range(1, 100))), alone)
        with multiprocessing.get_context("spawn").Pool(2) as pool:
            self.assertEqual(pool.map(verdict, range(1, 100)), alone)

    def test_generated_stubs_still_import(self):
        stubs = os.environ["DEALPROOF_TEST_STUBS"]
        self.assertEqual(self.printed("""
            from dealproof.v1 import dealproof_pb2
            print(dealproof_pb2.Instance.DESCRIPTOR.full_name)
            print(dealproof.solve(preset="golf", deal=2).verdict)
            """, PYTHONPATH=stubs), ["dealproof.v1.Instance", "winnable"])

    def test_a_server_that_is_gone_is_named(self):
        with socket.socket() as not_listening:
            not_listening.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{not_listening.getsockname()[1]}"
            with self.assertRaisesRegex(dealproof.Error, address) as caught:
                dealproof.describe(server=address)
        self.assertEqual(caught.exception.code, "unavailable")

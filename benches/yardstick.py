"""Prints the CPU microseconds of one random game of `maedn` in OpenSpiel's C++ core.

One simulation of a search whose evaluator plays n random games plays them all in one call,
which keeps Python out of the loop.
"""

import sys
import time

import pyspiel

games = int(sys.argv[1])
game = pyspiel.load_game("maedn")
state = game.new_initial_state()
while state.is_chance_node():
    state.apply_action(state.chance_outcomes()[0][0])
bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(games, 1), 2.0, 1, 1000, False, 1, False)
start = time.process_time()
bot.mcts_search(state)
print((time.process_time() - start) / games * 1e6)

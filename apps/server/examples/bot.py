#!/usr/bin/env python3
"""A bot that plays random moves over plain HTTP, with nothing but the standard library.

    python3 bot.py http://127.0.0.1:8081 GAME_ID

It takes a free seat in that game and prints the result.
"""

import json
import random
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def choose(view):
    """Your engine goes here. view["fen"] is the position."""
    return random.choice(view["legal_moves"])


def call(url, body=None, token=None):
    data = None if body is None else json.dumps(body).encode()
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    while True:
        try:
            with urlopen(Request(url, data, headers)) as response:
                return json.load(response)
        except HTTPError as error:
            if "Retry-After" not in error.headers:
                raise
            time.sleep(int(error.headers["Retry-After"]))


def play(server, game_id):
    game = f"{server.rstrip('/')}/api/v1/games/{game_id}"
    token = call(f"{game}/join", {"name": "Random bot"})["token"]
    seq = 0
    while True:
        # This answers as soon as the game has passed `seq`.
        view = call(f"{game}?since={seq}&wait=true&brief=true", token=token)
        seq = view["seq"]
        if view["status"] in ("finished", "aborted"):
            return view["outcome_text"] or "Aborted"
        if view["can"]["move"]:
            try:
                call(f"{game}/moves?brief=true", {"move": choose(view), "seq": seq}, token)
            except HTTPError as error:
                if error.code != 409:  # 409: the game moved on while we thought.
                    raise


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        print(play(*sys.argv[1:]))
    except HTTPError as error:
        sys.exit(json.load(error)["error"]["message"])

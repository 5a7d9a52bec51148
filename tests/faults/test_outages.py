import signal

from tests.faults.game import PATIENCE, staged
from tests.support.processes import wait_until


def sign_in(game):
    """The cookies of the GM's browser."""
    cookies = game.site.get("/sign-in/").cookies
    form = {"login": game.demo["gm"]["username"], "password": game.demo["gm"]["password"]}
    (form["csrfmiddlewaretoken"],) = cookies.values()
    return game.site.request("POST", "/sign-in/", data=form, cookies=cookies).cookies


def is_right_or_sorry(response, sign):
    return {200: sign, 503: "cannot reach its storage"}[response.status_code] in response.text


def test_play_goes_on_after_redis_is_emptied_and_postgres_crashes(new_install, redis, postgres):
    install = new_install("postgres")
    (game,) = staged(install)
    game.site = install.web()
    others = [install.start("worker"), install.start("beat")]
    cookies, board = sign_in(game), f"/c/{game.id}/"
    game.post("/clock/run")

    for name, server, how in [("redis", redis, signal.SIGKILL), ("pg", postgres, signal.SIGQUIT)]:
        game.strike(f"before {name}")
        server.stop(how)
        try:
            for path in (board, f"{board}poll/"):
                assert is_right_or_sorry(game.site.get(path, cookies=cookies), "Straw man")
            assert is_right_or_sorry(game.call("GET"), "Straw man")
            refused = game.call("POST", "/actions", game.blow(name), key=name)
            assert (refused.status_code, "Try again" in refused.text) == (503, True)
        finally:
            server.start()

        game.wait_for_the_worker(past=game.time_by_the_wall_clock())
        wait_until(lambda: game.site.get(board, cookies=cookies).ok, PATIENCE)
        game.strike(name)
        game.strike(f"before {name}")  # a late repeat is still known for one

    assert [process.child.poll() for process in others] == [None, None]
    game.check(blows=4)

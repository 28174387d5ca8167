from bot.demo.practice import practise


async def test_the_demo_plays_its_scene(capsys):
    await practise(serve=False, port=None)
    printed = capsys.readouterr().out
    assert all(
        each in printed for each in ("Take 8", "8/15", "@Cy your turn to bid", "Good against Fair", "Round 1")
    )

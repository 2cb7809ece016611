"""Story for the invented posts: sentences put together at random, so that hardly any two are alike."""

import re
from random import Random

# Like real story, it has speech, numbers and words that are also jargon, which are what the auditor must parse.
_PARTS = {
    "sentence": (
        "The {thing} {moved} {where}, and for a moment {afterthought}.",
        "{Somehow}, the {thing} was still {state}, though {afterthought}.",
        "There had been a {quality} {thing} {where} once, back when {afterthought}.",
        "It was not much of a plan, but the {thing} looked {state} and {afterthought}.",
        "{Somehow}, a {quality} {thing} {moved} {where} while the {thing} {moved} {where}.",
        "Neither of them looked at the {quality} {thing}, because {afterthought}.",
        "Breathing hurt a little now, and the {thing} {where} seemed more {quality} than before.",
        "“{speech}” The words came out {quality}, and {afterthought}.",
        '"{speech}" It was hard to say whether that was meant for the {thing} or for anybody else.',
        "Every step took them nearer the {thing}, which was [i]{state}[/i] and smelled of {smell}.",
        "The air was thick with {smell} — the kind that gets into your clothes — and {afterthought}.",
        "If the {thing} hadn’t been so {quality}, all of this might have gone another way.",
        "Some {count} paces off, the {thing} {moved} {where}.",
        "{jargon}, and {afterthought}.",
    ),
    "thing": (
        "lantern", "awning", "gutter", "staircase", "railing", "cart", "shutter", "puddle", "crowd", "chimney",
        "doorway", "tarpaulin", "signpost", "pigeon", "ladder", "barrel", "fence", "window", "kettle", "bicycle",
        "scaffold", "curtain", "engine", "hedge", "bench", "statue", "bell", "rope", "ceiling", "floorboard",
    ),
    "quality": (
        "crooked", "hollow", "stubborn", "weary", "narrow", "greasy", "brittle", "patient", "ragged", "sour",
        "gentle", "ancient", "careless", "damp", "familiar", "thin", "ridiculous", "solemn", "pale", "uneven",
    ),
    "state": (
        "within reach", "half buried", "warm to the touch", "badly dented", "out of place", "covered in soot",
        "about to give way", "soaked through", "oddly quiet", "worth a try", "in the way", "leaning to one side",
    ),
    "moved": (
        "rattled", "swayed", "groaned", "shivered", "clattered", "sagged", "creaked", "tilted", "settled", "gleamed",
        "lurched", "hummed", "dripped", "scraped", "flickered", "drifted",
    ),
    "where": (
        "behind the {thing}", "under the {quality} {thing}", "in the wind", "somewhere overhead", "across the yard",
        "beside the {thing}", "at the far end of the lane", "against the {thing}", "in the last of the light",
    ),
    "afterthought": (
        "nobody seemed to mind", "the whole street held its breath", "there was nowhere else to go",
        "the {thing} did not care", "it was far too late to apologise", "supper felt a very long way off",
        "the {thing} was {state}", "everything smelled of {smell}", "old habits did the thinking",
        "pride would not allow anything else", "the neighbours had closed their blinds",
    ),
    "Somehow": ("Somehow", "Meanwhile", "After all that", "Against the odds", "Even so", "By then", "Of course"),
    "smell": ("wet ash", "oranges", "hot metal", "low tide", "burnt sugar", "old paper", "tar", "cut grass"),
    "speech": (
        "You should have stayed at home.", "Mind the {thing}, will you?", "I liked that {thing}!",
        "We could still call it a day, you know.", "That was {quality}, even for you.", "Not yet. Not like this.",
    ),
    "count": ("ten", "twenty", "forty", "15", "30"),
    "jargon": (
        "The damage to the {thing} could wait", "The {thing} had seen worse than this attack of nerves",
        "There was no health in air like this", "The power had been off since noon", "A cart rolled past",
    ),
}  # fmt: skip


def story(rng: Random) -> str:
    """Two to four paragraphs, of about 170 words in all."""
    paragraphs = (" ".join(["{sentence}"] * rng.randint(2, 5)) for _ in range(rng.randint(2, 4)))
    return _filled("\n\n".join(paragraphs), rng)


def _filled(text: str, rng: Random) -> str:
    return re.sub(r"\{(\w+)\}", lambda slot: _filled(rng.choice(_PARTS[slot[1]]), rng), text)

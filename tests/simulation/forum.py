"""What every thread has, whatever the game: accounts, story lines, chatter and quotes."""

from auditor.demo.threads import Fault, Fixture, FixturePost

ACCOUNTS = (
    "velvet mothball", "Captain_Turnip", "xXgloomcakeXx", "Second Breakfast 88", "o r b i t", "PaperLantern",
    "tax goblin", "Dame Wobbly", "n0odle", "Heron In A Hat",
)  # fmt: skip

_STORY = (
    "{me} spat out some grit and circled to the left.",
    "{me} had counted 14 ways out of this place, and {you} stood in front of 13.",
    '"I can do this for 3 more hours," {me} lied.',
    "Somewhere 2 floors down a door slammed. {me} did not look round.",
    "{me} thought of the 250 still owed on these boots, and set both heels.",
    "There were maybe 12 feet between {me} and {you}, and then there were none.",
    '"Is that your best, {you}?" It came out higher than {me} had hoped.',
    "The rain had not let up since 6. {me} wiped a sleeve across both eyes.",
    "{me} would miss this coat. It had been a good one for 7 winters.",
    "Nothing about {you} looked tired yet, which {me} took personally.",
    "A sign on the wall said 40 DAYS WITHOUT AN ACCIDENT. {me} felt a little bad about that.",
    '"On 3," said {me}, and went on 2.',
    "The damage to the floor would be somebody else's problem. {me} kept moving.",
)
_CHATTER = (
    "sorry for the wait, 2 exams this week",
    "on my phone until the 15th so expect typos",
    "these dice have hated me since 2019",
    "no rush! I work 9 to 5 all week anyway",
    "this is so much fun, we should do a round 2 some day",
    "bumping so I can find this again",
)
_ASIDES = ("OOC: {}", "(( {} ))", "[size=9]ooc - {}[/size]", "// {}")
_COLOURS = ("#416600", "darkred", "#2b0057", "teal")


class Voice:
    """How one player writes everything but the figures."""

    def __init__(self, rng):
        self.rng = rng
        self.aside = rng.choice(_ASIDES)
        self.colour = rng.choice((None, None, *_COLOURS))
        self.quotes = rng.choice((0, 0, 0.3))
        self.nicknames = rng.random() < 0.3

    def call(self, character):
        return character.name[:4] if self.nicknames else character.name

    def story(self, me, you):
        lines = self.rng.sample(_STORY, self.rng.randint(1, 2))
        text = " ".join(lines).format(me=me, you=you)
        return f"[color={self.colour}]{text}[/color]" if self.colour else text

    def chatter(self):
        return self.aside.format(self.rng.choice(_CHATTER))


class Board:
    """Collects a thread's posts, and lets the players quote and chat between turns."""

    def __init__(self, rng, accounts):
        self.rng = rng
        self.voices = {account: Voice(rng) for account in accounts}
        self.posts = []

    def post(self, author, at, body, fault=None, **details):
        label = Fault("error", why=fault) if fault else None
        self.posts.append(FixturePost(str(7001 + len(self.posts)), author, at, body, fault=label, **details))

    def play(self, author, at, body, **details):
        """A player's post, in that player's habits."""
        last = self.posts[-1] if self.posts else None
        # A quoted roll tag is left out, as a forum would roll it anew.
        if last and last.author != author and self.rng.random() < self.voices[author].quotes:
            quoted = last.body.rpartition("[/quote]\n")[2] if last.body.startswith("[quote=") else last.body
            quoted = quoted.partition("\n")[0] if "[roll" in quoted else quoted
            body = f'[quote="{last.author}"]{quoted}[/quote]\n{body}'
        self.post(author, at, body, **details)
        if self.rng.random() < 0.07:
            talker = self.rng.choice(list(self.voices))
            self.post(talker, at, self.voices[talker].chatter())

    def fixture(self, title, platform, rules, staff=()):
        return Fixture(4100, title, platform, tuple(self.posts), rules=rules, staff=staff)

"""The English words that every world shares."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _table(text: str) -> dict[str, str]:
    return dict(pair.strip().split("=") for pair in text.split(","))


DETERMINERS = words("""
    the a an that this those these your my our their his her its some any another each every both all more
    either
""")
PRONOUNS = words("it them that this those these they one ones")
ANAPHORS = ("it", "they", "them")
AUXILIARIES = words("""
    is are was were am has have had does do did will would can could shall should may might must
""")
RELATIONS = _table("""
    in=in, into=in, inside=in, within=in, on=on, onto=on, over=on, atop=on, upon=on, across=on, to=to,
    toward=to, towards=to, from=from, off=from, out=from, with=with, using=with, near=near, by=near,
    beside=near, at=near, behind=near, against=near, around=near, past=near, through=near, above=near,
    between=near, alongside=near, under=under, underneath=under, beneath=under, below=under, for=for
""")
PARTICLES = words("up down off out on in over back away aside around together through")
ADVERBS = words("""
    now just please quickly slowly gently carefully really very too so also still already again yet then
    next first finally immediately right there here soon later always ever only even quite pretty almost
    nearly maybe perhaps probably definitely actually instead anymore well fast quick asap currently rather
    about twice today longer enough away ahead otherwise though anyway somewhere straight much
""")
FUNCTION_WORDS = (
    DETERMINERS | PRONOUNS | AUXILIARIES | PARTICLES | ADVERBS | frozenset(RELATIONS)
    | words("""
        i you we he she me us him yourself not no never nor and or but if when once until before after
        unless while because since as than of what which who whose where why how whether be been being let
        nothing something anything everything nobody none neither without like except
    """)
)  # fmt: skip

VERBS = words("""
    add adjust aim allow answer apply arrange ask attach avoid back bake beat begin bend blend blot boil
    break bring brush build bump butter call carry catch change check choose chop clean clear click climb
    close coat collect combine come confirm connect continue cook cool cover crack crouch crumble crush cut
    deal decrease delete detach dial dip disable do double drag drain drizzle drop dry dump ease empty
    enable enjoy ensure enter exit face feel fetch fill find finish fix flatten flick flip focus fold follow
    forget gather get give glance go grab grease grip hand handle hang head heat help hit hold hurry ignore
    increase insert inspect keep kill knead kneel knock lay lean leave let lift light line listen load lock
    look lower make marinate mash measure mind mix move navigate need nudge oil omit open pack pass pat
    pause peel pick pinch place plug point poke pop pour prepare press prick proceed provide pull push put
    raise reach read reduce refill release remember remove repeat replace rest retry return rinse roll
    rotate rub run save scoop scrape scroll search see select send separate serve set shake shape sharpen
    shift show shut sit skip slide slow smash smell soak spin spread squat squeeze stack stand start stay
    steer step stick stir stop swap sweep swing swipe switch take tap taste tell test throw tidy tilt toggle
    toss touch try tuck turn twist type undo unlock unwrap upload use veer wait walk want wash watch water
    wear weigh wipe work wrap write say think know seem notice like mean ruin prefer suggest recommend
    belong require appear contain nail manage rid
""")
# These end in a place, so `on the table` says where to and not which one.
PLACING = words("""
    put place set lay move transfer slide pop stick load carry drop toss throw add bring pour return tip
    dump lower sprinkle spoon hang insert store leave type enter stack spread scoop crack cook fry heat
""")
IRREGULAR = _table("""
    take=took taken, get=got gotten, go=went gone, give=gave given, make=made, do=did done, hold=held,
    keep=kept, leave=left, bring=brought, throw=threw thrown, find=found, see=saw seen, lay=laid,
    begin=began begun, choose=chose chosen, forget=forgot forgotten, break=broke broken, catch=caught,
    come=came, run=ran, shake=shook shaken, slide=slid, stick=stuck, tear=tore torn, send=sent, build=built,
    light=lit, stand=stood, sit=sat, say=said, tell=told, write=wrote written, fall=fell fallen, mean=meant,
    think=thought, know=knew known, hang=hung, feel=felt, put=put, cut=cut, set=set, let=let, shut=shut,
    hit=hit, read=read, spread=spread, split=split, beat=beat beaten, spill=spilt spilled, show=showed shown
""")

CONTRACTIONS = _table("""
    dont=do not, doesnt=does not, didnt=did not, isnt=is not, arent=are not, wasnt=was not, werent=were not,
    cant=can not, cannot=can not, wont=will not, shouldnt=should not, wouldnt=would not, couldnt=could not,
    mustnt=must not, neednt=need not, havent=have not, hasnt=has not, hadnt=had not, aint=is not, thats=that
    is, theres=there is, heres=here is, whats=what is, wheres=where is, hows=how is, youre=you are,
    theyre=they are, youve=you have, weve=we have, theyve=they have, ive=i have, im=i am, youll=you will,
    itll=it will, theyll=they will, thatll=that will, youd=you would, itd=it would, id=i would, lets=let us,
    gonna=going to, wanna=want to, gotta=got to, lemme=let me, gimme=give me, outta=out of, kinda=kind of,
    pls=please, plz=please, u=you, ya=you, ur=your, r=are, em=them, teh=the, da=the, tha=the, hte=the,
    n=and, nd=and, adn=and, w=with, b4=before, rn=now, thru=through, til=until, till=until, okay=ok, k=ok,
    kk=ok, cuz=because, coz=because, bc=because, cos=because, dnt=do not, donot=do not, nope=no, nah=no,
    yep=yes, yeah=yes, yup=yes, woah=whoa, thx=thanks, shld=should, abt=about, tho=though, gr8=great,
    nite=night, wat=what, ot=to, shoulda=should have, whilst=while, stahp=stop, nxt=next
""")
FILLERS = words("um umm uh uhh uhm er erm ah ahh eh hm hmm mm mmm mhm lol haha basically literally")

NUMBERS = {
    word: float(value)
    for word, value in _table("""
        zero=0, one=1, two=2, three=3, four=4, five=5, six=6, seven=7, eight=8, nine=9, ten=10, eleven=11,
        twelve=12, thirteen=13, fourteen=14, fifteen=15, sixteen=16, seventeen=17, eighteen=18, nineteen=19,
        twenty=20, thirty=30, forty=40, fifty=50, sixty=60, seventy=70, eighty=80, ninety=90, hundred=100,
        couple=2, few=3, half=0.5
    """).items()
}
ORDINALS = {
    word: int(value)
    for word, value in _table("""
        first=1, 1st=1, second=2, 2nd=2, third=3, 3rd=3, fourth=4, 4th=4, fifth=5, 5th=5, sixth=6, 6th=6,
        seventh=7, 7th=7, eighth=8, 8th=8, ninth=9, 9th=9, tenth=10, 10th=10,
        last=-1, final=-1, topmost=1, top=1, bottom=-1
    """).items()
}
COLOURS = words("red orange yellow green blue purple pink brown black white grey gray silver gold beige")
ADJECTIVES = COLOURS | words("""
        big small large little tall short long round square wooden metal plastic glass fresh new old other
        same clean nice good great perfect dark light thin thick nearest closest farthest furthest near far
        left right correct wrong whole extra spare tiny huge medium low high full different quick
    """)

PRAISE = words("""
    good great nice nicely perfect perfectly excellent beautiful beautifully lovely wonderful fantastic
    awesome amazing brilliant superb smart wise fine correct correctly exactly gorgeous delicious tasty neat
    neatly impressive textbook bravo kudos safely safe evenly properly love nailed spot flawless solid ideal
    thanks thank congratulations congrats proud expertly smooth smoothly successfully terrific outstanding pro yum
    yummy tidy phew glad wow impressed pleased stellar masterful skillful skilled confident
    improved progress success perfection appetizing appetising gently gentle steady steadily efficient
    efficiently clever sensible ace star champ incredible fabulous marvelous marvellous splendid magnificent
    divine heavenly sublime stunning exquisite phenomenal immaculate professional mouthwatering scrumptious
    succulent glorious delightful promising decent inviting tempting pristine glossy uniform consistent
    precise accurate satisfying vibrant colorful colourful legit killer epic sharpest
""")
# A problem in any world. They inflect.
HAZARDS = words("""
    danger dangerous dangerously hazard hazardous unsafe risk risky spill leak drip slip slippery fall
    topple teeter wobble wobbly unstable precarious precariously fire smoke spark splatter spatter spit
    splash burn hurt injure injury harm damage break crack shatter ruin problem trouble mistake error toxic
    poison poisonous shock obstacle block puddle mess overhang dangle overload overcrowd crowded
    overheat explode flare blaze flammable bleed blood stink funky foul weird strange odd bad worry worrying
    concern expose frayed loose shard soggy rubbery jut protrude clog scald sick bacteria allergen allergy
    tilt sticking stuck flames billow hiss shaky dull blunt unlocked upside bug hair insect soapy fumes
    acrid oversalted inedible nasty gross unhygienic violently wildly overpower wasted hanging pool eggshell
    sparking flicker smolder smoulder soot scorch singe curdle wilt rot stench reek odor odour fishy sulfur
    sulphur ammonia maggot worm flies cockroach mouse rust rusty chipped dent bulge jam jammed malfunction
    faulty defective tipping balancing unbalanced perched lopsided crooked unsteady unsecured slick sputter
    erupt swell blister salmonella contaminate unhealthy harmful illness mushy slimy lumpy bitter bland
    salty sloppy careless suspicious questionable iffy dodgy alarming alarm beeping unattended trailing cord
    exceed excessive overdo overdue overfill overcooked underdone lukewarm thawing sweating neglect tripping
    catching dropped knocked foam froth rattle crackle glow seep ooze gush popping spots speck specks stain
    crumbs film sticky tacky shrivel limp bruise bruised sprout overripe unsteady sway sliding crowding
    scratch jagged
""")
# Harmless as a mere description (`a raw egg`), and a problem once it is `still` or `left` so.
MILD = words("""
    raw uncooked open hot sharp empty wet cold frozen whole on running lit going pink black dry hard runny
    dark high out full uncovered damp warm
""")
# Talk about the conversation or the software, which asks nothing of the user's hands.
META = words("""
    image images picture photo photos frame frames video videos footage feed camera upload api request
    requests query prompt response responses question questions assistance assistant ai model context server
    token tokens quota input output json error timeout information details clarification internet
    subscription account support link website policy guidelines conversation chat feedback disclaimer
    message instructions http exception null undefined transcript audio session connection credits gateway
    unavailable unauthorized forbidden parse syntax traceback scene analysis analyze processing
""")
MOVING = words("""
    turn go walk step move head scroll swipe slide drag look face veer bear back rotate spin stand keep
    continue take reach lean shift come pan flick press proceed make swing pivot sidestep navigate shuffle scoot inch
    advance swivel
""")
LABELS = words("labelled labeled marked called named titled says saying reads")

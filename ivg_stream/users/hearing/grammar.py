"""The set phrases and sentence frames of spoken advice, in the notation of `patterns`."""

from ivg_stream.users.hearing.patterns import Pattern

OPENER = Pattern("""
    (, | ok | alright | all right | right (?=,|now|so|then) now? | so far | so
    | now (?!(is|would|might|may|could|seems) _{0,4} (time|moment)) | i bet | then | and | but | or
    | also | next (?!to|(up|step|thing)? is) (up|step|stop|thing)?
    | (close|almost|nearly) (?=, but) | first (of all|off|up|things first|thing)? (?!<T> (?!$det))
    | (second|third|last|there) (?=,) | last (up|of all) | (last|final) (step|one|thing|job) (?=,)
    | one (last|more) thing (?=, (?!$det (?!_{1,3} $aux)))
    | finally | lastly | afterwards | afterward
    | after (that|this|which) (?=,|<V>|you|the|it is|$) | meanwhile | in the meantime | please | kindly
    | just | actually | well (?!done|<D>) | oh | ooh | (hey|hi|hello) (there|chef)? | yo
    | chef (?=,|<V>)
    | maybe | perhaps | instead (?!of) | rather (?!than) | again | plus | however | though | still (?=,)
    | quick (?=,|<V>) | step <N> | like (?!this|that|a) | you know (?=,|<V>) | i mean | honestly
    | by the way | btw | fyi | for now | at this point | from (here|there|now on) | yes (?=_)
    | sure (?=,) | sorry (?=,|but) | (look|listen|see) (?=,) | always | definitely
    | absolutely (?=no|not|do|never) | ideally | hopefully | i am thinking | as a reminder | this time
    | (just)? (a)? (quick|friendly|gentle|pro|small)? (tip|note|reminder|suggestion|hint|thought|action
      |instruction |recommendation|advice|correction|todo|important|update|status|observation|task) (?=,)
    | (it is $adv* (worth (noting|mentioning|pointing out|knowing)|important to (note|mention|know|remember))
      |you should (know|note|be aware)|let me (warn|remind|tell) you|consider) that (?=$who|$det|<T>)
    | <L> (?=<V>|,|and) | not only (should you|must you|does|do (?=$det))?
    | (to finish|to start|for best results|to be safe|for safety|whatever you do|go on (?=and)|of course
      |very (?=<L>))
    | i (can)? (see|notice|noticed) that?? (?=you)
    | i (think|believe|guess|reckon|feel like|am afraid|suspect|would say) that?? (?=$who|$det|<T>|maybe)
    | to (?=(get|grab|fetch|retrieve) $det _{0,2} <T> $)
    | (it)? (looks|seems|appears|sounds) (like|as if|as though|that) (?=_ _) | you (?=<V> it now) )+
""")
_HERE = """(right|there|here|now|please|immediately
    |no (?=not|$)|everything|(it|that|this) (?!$aux)|already|at once|i said
    |chef|for me|$moment|while i (check|look|think) _*)*"""
STOP = Pattern(f"""
    (((stop|wait|hold (on|up|it (?!<PL>)|everything|still)|hang on|hold (?=$)|freeze|halt|pause|whoa|abort|cease
      |time out|take (a|an) _? (pause|break|breather)|take five|stay (put|still|where you are)|stop short
      |i (have|need) to stop you
      |timeout|stand still|hold your horses|hold that thought|not so fast|slow down|cut it out |back up
      (?=$moment) |do not move|no no+|(one|just a|give me a) (second|sec|moment)|hands off (?=$) |hold
      off (?=$)|hold fire) (what you are doing|for now)? {_HERE})+
    | do not (do (that|it|this))? (?=$))
""")
RESUME = Pattern("""
    ((keep (on)? going|keep (it up|at it|it going|on|moving|working|doing (what you are doing|that|this))
      |carry on|continue|pick (things)? back up|keep (cooking|rolling)|get going again |go on|go ahead|go
      right ahead|go for it|proceed|resume|press on|onward|onwards |as you were|all clear|false alarm
      |(ignore|disregard) (that|me|what i said)
      |never mind|nevermind|(get|go)? back to (it|work|what you were doing |cooking) |pick up where you
      left off|crack on|move on |(you are|we are|it is|all)? (all)? (good |clear|safe |free|ok|fine|set)
      to (go on|go|continue|proceed|carry on|resume|keep going) |(the)? coast is clear |green light|keep
      up the (good|great) work|stay the course|full steam ahead |unpause) (now|then |please|again|ahead
      |on|chef|<G>(?=$)|as (you were|you are|planned|normal|before |usual) |like (that |this)|from there
      |where you left off|with (it|that|what you (are|were) doing |the (recipe|order |task|next step)
      |your _)|what you (are|were) doing |just)*)
""")
ALARM = Pattern("""
    ((be)? (very|extra|really)? (careful|cautious) (?!not to) (now|there|here)? | watch (out|it|yourself) | look out
    | heads up | (safety)? (warning|caution|danger|alert|hazard) | attention | beware | urgent
    | emergency | uh oh | oh no | oops | whoops | yikes | take care | use caution | easy (there|now))+
""")
BEWARE = Pattern("""
    (be)? (very|extra|really)? (careful|cautious|wary|mindful) (with|of|around|near|about|when)
    | (watch|look) out for | beware of?
    | (mind|watch) (?=your (step|fingers|hand|hands|sleeve|head|arm|feet|fingertips|knuckles))
    | mind (?=the|that|those)
""")
CHEER = Pattern("""
    (very|really|so)? (<P> (job|work|call|catch|going|one|stuff|move|save|done)? | well done | way to go
    | yes | neither $ | no (?!one|time|longer) | ok | spot on | much? better $
    | (sure thing?|got it|will do|nothing (more|else)) (?=,|$))
""")
TAG = Pattern("""
    (?P<it>, (ok|alright|right|yes|please|(will|would|could|can|shall) (you|we)|thanks|thank you|chef|got
      it)) $
""")

# Frames come off the front of a clause one by one. A URGE frame makes it an instruction; a REFUSE frame
# also turns it round, so two of them cancel.
_GOOD = """
    (good|great|best|better|wise|smart|safer|safest|ideal|helpful|nice|important|essential|advisable|
    necessary|ok|fine|safe|easier|recommended|crucial|perfect|right|worth|worthwhile|quicker|faster|
    sensible|handy|lovely)
"""
_SENSE = """
    (see|hear|smell|taste (?=any|the _ in)|
    feel|tell|happen|remember|recall|describe|confirm|explain|say|like|prefer|rather|know|
    notice|spot|clarify|remind|let me know|be (?!able|willing|so|a |<G>)|need|want|believe|repeat|have
      |make out)
"""
URGE = Pattern(f"""
    (can|could|would|will|might) (you|we) $adv* (?!$adv* {_SENSE}) (be (able|willing) to|be so kind as to
      |mind|do me a favor and)? (?=$adv* (not|<VGU>))
    | (do|would) you (think you (could|can)|mind)
    | (would you (like|care)|do you want|you want|want|care) to (?!_* or) (?=<V>) | mind (?=<G>)
    | why (do not (you|we)|not) | (how|what) about (you|we)? (?=<GV>)
    | (how|what) about (?=(some|a|an|more) ) | how about (you|we)? | what if (you|we) | shall we
    | (is there)? any chance (you (could|can|would be (able|willing) to)|of)
    | would it be possible (for you)? to
    | (should|could|can) not (you|we) be? | (do not you think)
    | (have you (considered|thought (about|of)))
    | (may|might|can|could) i $adv* (suggest that?|recommend that?|ask you to|get you to|trouble you to)
    | i (am going to|will)? (have to|must) ask you to
    | is not it (about)? time (to|for|you|we) | (would|might) not it be {_GOOD} to
    | do not you (need|have|want) to
    | $you $adv* ((will|would|may|might|are going to|do) $adv*)? (want|need|have|ought|wish|like|have got
      |got) to
    | $you $adv* (should|must|(had|would)? better|had best|might as well|may as well) (?!not|never|have
      <D>|be (<P> of|a|an|pleased|happy)) (be (?=<G>))?
    | $you $adv* (can|could) be (?=<G> $det)
    | $you $adv* (can|could|may|might) (?!not|never|$adv* (see|tell|hear|smell|be|have <D>|<H>|get <H>
      |cut yourself)) (?=$adv* <VU>)
    | $you (are|were) $adv* (supposed|meant|ready|free|welcome|good|clear|safe|ok|all set) to
    | $you would (be better off|do well to|be wise to)
    | $you $adv* ((will|would|may|might|are going to) $adv*)? (want|need|meant|are looking for|are after)
      (?=$det|<TAN>|to)
    | (all|what) you (need|have|want) (to do)? is to? | (need|needs|got|have|ought|going to want) to
    | (should|must|better|best) to? (?=<V>) | (might|may) want to
    | i $adv* would $adv* (?!not|never|say|be|love|like|prefer|appreciate|need|have) (rather you)? (?=<VU>)
    | if i were you ,?
    | i $adv* (would|must)? $adv* (suggest|recommend|advise|urge|encourage|propose|insist) (that)? (you
      |we)? to?
      (?!against)
    | it is $adv* (advised|recommended|suggested) (that you?|to) | (try|do) your best (to|(?=not))
    | (suggest|recommend) (?=<G>) | i would? (want|need|like|love) you to
    | i (was wondering|wonder) if (you|we) (could|can|would|should|might)
    | i would (love|appreciate|like|prefer) it? if you (could|would)?
    | i would $adv* prefer that? you | i would $adv* be (?=<G> (for|$det))
    | it? (would|might|may|could) $adv* (make sense|not do any harm|do no harm) to
    | (?!the (task|way) is) (my|the|your|one|another|a) very? (best|next|first|last|final|following|only|remaining|good
      |better|safest|easiest){{0,2}} (option|idea|plan|way|key|goal|priority|fix|solution|advice|suggestion
      |recommendation|step|move|bet|thing|task|job|trick) (to do|(you (can|could|should|need to)
      |i would have you) (do|try))?
      (right? now|here|next)? (is|(would|should|will) be|involves) to?
    | it is $adv* a (matter|question|case) of (?=<G>) | the (recipe|ticket|order) $adv* has you
    | (it|now|this|that) (is|would be|might be|may be|could be|will be|seems) $adv* (a|an|the)? $adv*
      {_GOOD} (idea|time|moment|practice|move|point)? (for you)? (to|(?=<G> (?!<T>)|not to|not <V>)|if
      you (could |would)?|that you)
    | (might|may|would|could)? be? (a|the)? {_GOOD} (idea|time|moment) to
    | (might|may|could)? be? worth (?=<G>) | (might|may|would) be {_GOOD} to
    | it (would|might|will|could|may) $adv* help (to|if you)
    | it? $adv* (would|could|will|does|can) not hurt to
    | ((it|now) is)? $adv* (about|high|the|nearly|almost)? time (for you)? (to|for|you|we)
    | (next|first|last) (up|step|thing|job)? (is|comes) to? | let us | (make|be) (sure|certain) (to|that you|you|that)?
    | ensure (that)? you? | remember (to|(?=,) ,) | (be? careful|take care) (to|that you|(?=not))
    | try (to|and|(?=<G>|not)) | consider | think about (?=<G>) | feel free to
    | go ahead (and|with|to|(?=<V>)) | (go|come|hurry up|hurry) and
    | go (?=get|grab|check|fetch|wash|find|take|turn|flip)
    | (keep|continue|carry on|resume) on? (?=<G> _) | keep (?=<G>)(?!going)
    | (start|begin|get) (by|to)? (?=<G>)(?!going|<GA> <T> $) | (start|begin|continue|proceed) to (?=<V>)
    | finish ((up|off)? by|(?=<G> (it|them|$det))) | after (that|this|the <A>* <T>) comes (?=$det)
    | do (?=<V>)(?!have) | do me a favor and
    | take a (moment|second|minute) (to|and) | i (said|meant) (?=$det|<TV>|to) (?!_* (earlier|before)) to?
    | (it $adv*)? (is|would|might|may)? not be? (a bad|a terrible|the worst) (idea|time) to
    | (no harm|nothing wrong) (in|with) (?=<G>) | what do you say (we|you)
    | i would be (inclined|tempted|careful|looking|sure) to | i would (?=be (careful|cautious|wary))
    | i (was hoping|hope|am hoping) (that)? you (could|would|can)
    | i would (appreciate|like) _{{0,2}} if you (could|would)? | (it|this) (makes sense|pays|helps) to
    | ((do|would) you|i? do not) (reckon|suppose) you could
    | (be a dear|do yourself a favor|do me a favour) and
    | (is it|would it be) (ok|possible|alright|too much) (to ask you)? (to|if you)
    | you (do not|would not) want to miss | (worth|best|better) (?=<G>) | here is (where|when) you
    | this is (where|when) you
    | $hedge{{0,6}} (seems|sounds|feels)? (like)? (a|the)? {_GOOD} (idea|time|moment|plan|point
      |opportunity|chance) (for you)? (to|for|if you) (?!see|hear|know)
    | (is there)? (any|a|some) way (you|we) (could|can) | (feel like|fancy|up for) (?=<G>)
    | (it is)? (about|high) time | remember (?=not|never)
    | $you will $adv* (?=<V>)(?!<H>|see|notice|know|find|feel|smell|get|be|have|like|want|need|thank|end
      |make|hear|cut (yourself|your)|lose|do)
    | $you are $adv* going to (?=<V> _* (now|next))
    | i (asked for|wanted|told you to) (?!_* (earlier|before))
    | should (we|you) (maybe|perhaps|not) | should we (?=<V>)(?!_* or) | how (would|do) you feel about
    | i would $adv* (love|like|prefer) (to see|to have|for you to)
    | (in|on|out|off|down) (goes|go|comes|come|with) (?=$det)
    | (it|that) (would|might|will|could|may) $adv* (help|be _{{1,2}}) if (you (could|would)?)?
    | i would not say no to | if you (could|would) $adv* (?=<V>)(?!like|prefer|mind)
    | you would $adv* (?=<V>)(?!<H>|like|think|need|want|know|see|get) | (just)? (a)? _? reminder to
    | (now|this|it) (is|would|might|may|could) $adv* be? (the|your) _? (moment|time|chance|cue) (to|for)
    | would it be too much to ask (for|you to) | you (might|may|will) find (?=$det <T>)
    | if you (?=(turn|go|walk|head|step) (left|right|forward|straight|around|about|<N>))
    | think you (could|can) | (it)? (might|may|would|could) be an idea to
    | what i would (do|suggest|recommend) is to? | all that (is left|remains) (to do)? is to?
    | (the|your) (next|last|remaining) steps are to?
    | (the)? (first|next|last|final) (one|item|thing)? is (?=$det) | that (just|only)? leaves (?=$det)
    | (just|only)? one (more|left|last thing) (to go)? (?=,|is) (,|is) (?=$det)(?!_{1, 4} $aux)
    | (the)? same (again|thing)? (with|for) | (finish|end) (up|off)? with (?=$det)
""")
REFUSE = Pattern(f"""
    do not (you (?=dare|<V> _* now))? (dare|ever|even|bother (with|to)?|go (ahead? and|(?=<G>))
      |think (about|of)|want to|need to|have to)* (?!you|worry|know|think|see)
    | never (?!mind|$adv* (?!<V>) <D>) | neither (?=<V>) | $you are not to
    | we (are|will) not be? (?=using|adding|putting|needing) | we are (skipping|leaving (out|off))
    | never mind (?=$det|<T>) | not to | not (?=<V>)(?!<T>)
    | $you $adv* (should|must|(had|would)? better|need|ought|may|might want to|can) $adv* (not|never) to?
      (?!see|tell|go wrong|have <D>) (be (?=<G>))?
    | $you $adv* (do|will|would|may|might) $adv* (not|never) $adv* (need|want|have (?=to)|be needing) to?
    | $you (are|were) not (supposed|meant|allowed) to (be (?=<G>))? | $you no longer need to?
    | (should|must|better|best) (not|never) to? (?=<V>)
    | i $adv* would $adv* (not|never|rather you did not) (recommend|suggest|advise|bother)? (?!worry|say
      |know)
    | i (do|can) not (recommend|suggest|advise (?=<G>)|want you to?|like you)
    | i do not think (you (should|need to?|want to?|have to)|it is time to)
    | (i would?)? $adv* (advise|recommend|caution) against | against (?=<G>)
    | i would? $adv* discourage (you from)? | $you (would|might|may|are) be? $adv* better off without
    | (there is)? no (need|reason|point|call|sense|rush|hurry) (for you)? (to|for|in|(?=<G>))
    | it is (not|never) (a|the)? ({_GOOD}|time) (idea|time)? yet? (to|for)
    | it (is|would be) (a|way)? (big|huge)? (too (early|soon)|bad idea|mistake|unsafe|dangerous|unwise|unnecessary)
      (to|for)
    | too (early|soon) (to|for) | now is not the time (to|for) | under no circumstances (should you)?
    | (on no account|at no (point|time|stage)) (should you)?
    | (avoid|avoiding|skip|skipping|omit|omitting|exclude|ignore|nix|scratch|cancel|forgo|lose|resist
      |disregard|eliminate|(postpone|delay) (?=<G>)|abstain from|cut (back|down) on)
      (the (urge|temptation) to)?
    | (forget|forgetting|neglect|fail|hesitate|be afraid|be shy) (to|about|with)?
    | (stop|quit|cease) (?=<G>) | (refrain|keep|(stop|keep|prevent) yourself) from
    | i would hate (for you)? to | shy away from | (fight|suppress) the (urge|temptation) to
    | the worst thing you (could|can) do now? is to? | think again (about|before)
    | (hold|holding) (off|back) (on|with|from)?
    | (stay|keep|steer|staying|steering|keeping|back|step|get) (well)? (away|clear) (from|of)
    | (stay|keep) (off|out of) | ((keep|get|take) your)? (hands|fingers) (off|away from|out of) of?
    | (leave|leaving) (out|off) (?!of) | lay off | go (easy|light) on | (skimp|ease up) on
    | (go|do) without | no more | enough (with|of)? (?=$det|<TG>) | wait (on|to|with)
    | not bother (with|to)? | cut out | instead of | rather than | in place of | as opposed to
    | hold (?=the <T> (on this|this time|for this|$)) | think twice (about|before) | reconsider | rethink
    | do not worry about (?=<G>) | pass on (?=$det|<T>) | not (too|so|that) (much|many)
    | (less|fewer) (?=<T>) | easy (on|with) (?=$det) | (ditch|drop) the idea of | say no to
    | i (am not saying|did not say|never said|did not mean|did not tell you) (you (should|need to)|to)
""")
UNCHANGED = Pattern("""
    (leave|leaving|keep|keeping) ((?!,|but|then) _){1,6}? (?P<it>set? (just|exactly|right)? (as (it|they)? (is
      |are|was|were)|(the way|where|how) (it|they) (is|are|was|were)|as you found (it|them)
      |unchanged|untouched|the same))
    (?=$|,|and|but|so|then|for|now|please|until|while|because|since|though)
""")
LEAVE_OUT = Pattern("""
    (?!keep _{1,3} (in|on) $det) (leave|leaving|keep|keeping|save) _{1,5}?
      (?P<it>alone|be|off|out|away|aside|for (now|later|last|the end)) (?!and|<D>|<G>|it|to)
    | (leave|leaving) ($det <A>* (<T>|one|rest|others) (for now)? | (it|them|that|this|those) one? (there|here)?) $
    | give _{1,3} a (miss|pass)
""")
KEPT = Pattern("""
    (turned|switched|toggled)? (on|off) (?=$|,|for|please|too) | (enabled|disabled|open|whole|uncut|unsliced) (?!<TA>)
""")
UNDOING = {
    "on": "turn off", "enabled": "turn off", "off": "turn on", "disabled": "turn on", "open": "close",
    "whole": "cut", "uncut": "cut", "unsliced": "cut",
}  # fmt: skip
"""To be told to keep a thing in one of the `KEPT` states forbids the verb that would undo it."""

CONDITION = Pattern("""
    (only|just|right|even)? (when (?!_{1,3} (need|needs|want|should|meant|calls|says|asks) (?!to|a))
      |whenever|once|as soon as|the (moment|minute|second|instant) (?=$who |$det)|by the time|if|in case
      |provided|as long as|assuming|supposing|unless|until|before|after (?!(this|that) ($|,))|while (?!i)
      |in the event (that|of)?|(any|every|each) time|should (?=you|$det)|were (?=$det _{1,2} to <VH>)|had (?=you))
""")
CAUSE = Pattern("""
    because|since|as (?=$who|$det _{1,3} $aux)|so that|otherwise|or else|which (?=is|means|will|could
      |can)|cause (?=$who)
    | when (?=_{1,3} (need|needs|want|should|meant|calls|says|asks) (?!to|a)) | whereas | although
""")
COURTESY = Pattern("""
    _{1,3} you (are ready|(get|have|find) (a|the) (chance|moment|second|minute|sec|time)|can|could|like
      |want|would|do not mind |would not mind|please|are at it)
    | if (possible|i were you|needed|necessary|so) | _ ready
""")
QUESTION = Pattern("""
    (when|where|why) (exactly|else)? $aux
    | (what|which|who|whose|how) (?!$det|you|i|we|it|they|<P> (?!is|are)) _{0,4} $aux
    | (what|who|which) <SD> | how (come|many|much|long)
    | (?!should you (see|notice|hear|smell|spot|find)|(should (you|$det)|were $det _{1,2} to) _+ , (?!or) _ _)
      (is|are|was|were|am|does|did|has|will|would|can
      |could|should|shall|may|might) not? ($who|$det |anything|anyone|<T>)
    | (?!had you _+ would have) (do|have|had) not? (you|we|i|they)
    | (tell me|let me know) ($wh|whether) (?!you need)(?!you are (done|ready))
    | i (wonder|am wondering|am curious|was wondering) | (can|could) you
""")
FINITE = Pattern("""
    $aux | lists | specifies | looks | look (?=<APH>|like|a|so|really|very|pretty) | seems | seem | needs
    | need | smells | (reads|shows|says|displays) (?=<N>)
    | smell (?=<APH>|like)
    | (?!<T>|slices|cubes|halves|quarters|tops|handles|steps|tips|sets) <S> (?=$det|$prep|<APHLT>|to|it
      |like|no)
    | (go|goes|belong|belongs|come|comes) (?=(straight|right|<L>)? (in|on|into|next|first|last|after|before))
    | (?!<VA>|left) <D> (?=$det|$particle|for) | (lie|rises) (?=$prep)
""")
IMPERATIVE = Pattern("""
    (?!fire (in|on|at)|close up (of|view|shot)|(?!let|have|make|help) _ (and? <T>)? (sit|lie|rises) $prep)
    (?!_ (?!$object|sure|not) ((?!$who|$wh|if|whether|,|and|to|until|before) _){0,6} ($aux|looks|needs))
      ( (?!<T>|<A>|$aux|like|back (?!off|away|up)) <V> (?!$aux|of|looks|seems|needs|complete|completed
      |checkmark|<C>|<D> (?!_* <T>)|<G> from)
    | (?!$aux|like) <V> ($object|up|off|down|both|to taste|<L>) | long <V> ($object|on|<T>)
    | switch (over|back)? to | enter <UN> $
    | (turn|go|head|bear|veer|look|face|step|move|walk|rotate|spin|pivot|swivel|sidestep) (left|right|forward
      |forwards|backward|backwards|ahead|straight|around|<N>)
    | (?!<T>|$aux|back|left|right|like|light) <V> <U>{1,3} ($|,) | (?!<T>|$aux) <V> <T> (?!$aux|<D>|<S>)
    | (?!<A>|$aux) <V> <A>* <T> (?!$aux|<D>|<S>|and|,) | do (the|that|it|this)
    | have (a (look|peek|taste|seat|lie)|$det _{1,3} (ready|handy|nearby))
    | <U> $particle? (the|your|those|some|it|them|that <T>) (?!_{0,3} ($aux|looks|needs))
    | (?!$aux|like|back|left|right) <V> (?!<FGDSPC>|$) <UVA>{1,3} ($prep|<T> ($prep|,|and|$)) (?!_{0,3}
      $aux) )
""")

CONTRAST = Pattern("""
    (, | and | but)* (instead of | rather than | in place of | as opposed to)
    | (, | and | but)* (except for? | other than | apart from | aside from | excluding) (?=$det|<T>)
    | (,|and|but)+ (definitely|just)? (not|never|neither) (?=$det|$prep|<T>|<A> <T>|left|right)
""")
BARE_CONTRAST = Pattern("""
    not (?=$det|<T>|$prep $det) | (without|minus|except for?|with no) (?=$det? (<A>|<U> (or|and|,))? <T>)
""")
WITHOUT_DOING = Pattern("without (?=<G> (?!$prep) _)")
WITHOUT = Pattern("(,|and|but)* (without|with no)")
REJECTION = Pattern("""
    no? (not|no|never|zero|without|minus|except for?|with no|anything but) (?=$det|$prep|<TN>|<A> <T>|left
      |right|yet|now|there|like|so)
""")
SWAP = Pattern("(swap|switch|replace|exchange|trade|change|substitute|sub) _{1,6}? (?P<it>for|with|to) _")
PLEASANTRY = Pattern("""
    let me (?!see (the|that|it|what)|(have|take|get) a _? (look|peek) at|look at)
    | (enjoy|bon appetit|happy|good luck|have (a (great|good|nice)|fun)|take your time|stay (tuned|safe)
      |do not (worry|panic|mind|mention)|no (worries|problem|rush)|(stand|standing) by|bear with|excuse
      |pardon|forgive|trust me|believe me|imagine|note that|thank|welcome |(feel free to|do not hesitate
      to|just)? (ask|reach out|call me|shout|holler|contact|say the word|tell me if)|try again|retry|rest
      assured|love|hope|look at (you|how|(that|those) (?=<PAU>))|give me (a|one) (moment|second|sec
      |minute) to|wow)
    | (hang|sit|hold) tight | (only|just)? <N> (down|more (things|steps)?) ,? (_{1,2} to go)? $
    | let us get you | (that|this) is the (next|last|first) (thing|step|one|line) (we|you|on|to|$)
    | sorry | (my)? apologies | my (mistake|bad|fault|error) | i (got (that|it) wrong|was (wrong|mistaken)
      |misspoke|made a mistake|stand corrected) | nothing (yet|so far|new) | (almost|nearly) there
    | (about|around|just|only|another|roughly)* (<N>|a few|a couple of?) more? (seconds|minutes|minute)
      (more|left|to go|or so|longer)? $
    | something went wrong | (it is)? so? (good|great|nice|lovely) to (see|hear|know|watch you)
    | top marks | not to (worry|alarm|rush|nag|be a) | respond | me to | intervene | interrupt | comment | speak
    | say anything | (warn|alert) (you|them|the user)
    | (stay|remain|keep) (silent|quiet) | my (role|job|purpose|task) is
""")
ASIDE = Pattern("""
    fun fact | did you know | trivia | in (theory|general) | historically | traditionally
    | here is a (joke|fact)
""")

# Statements that ask for something. The subject comes before the group `it`, and the complement after.
WANTS = Pattern("""
    (?P<it>(not|never|no longer)? $adv* (needs|need|needing|requires|require|wants|want|wanted|(calls
      |call|called|calling|asks|ask|asked|asking|begging|crying out|due) for |(asks|asked|tells) (?=you)
      |ordered|requested|specifies
      |prefers|prefer|(could|can) $adv* (use|do with|stand)|benefit from|would $adv* (be|taste|look|go
      |work) $adv* (better|nicer|great|good|best) with|would $adv* appreciate|(begging |asking|waiting
      |itching) (?=to be)|(is|was) for (?=<T>)|(suggests|recommends|says) (?=<G>)|(is|are) _{0,2} (due
      |overdue) (for|to)|would (like|love|rather)|is still (?=the <T> to <V>)|(should|must |supposed to |meant
      to) not? (have|get |include |contain|use) (?!<D>|been) |(says|lists|said) (?=no? <T>|to|hold|skip|not
      |do not)
      |(takes
      |gets|uses) (?=(no|a |an)? <T> (here|instead|$))|(takes|gets) (?=no? <T>)))
""")
DUE = Pattern("""
    (?P<it>(should|must|(has|have|ought|got) to|(is|are) not? (supposed|meant) to) not? $adv* (be|get)?
    | (can|could) not? $adv* (be (?=<D>)|(?=go|come|<V> (a|for|longer|now|some)))
    | (gets|get) (?=<D> (in|on|with|first|next))
    | (is|are|looks|look) not? $adv* ready (to (?!go out? $) (be)?|for (?=a? <WG>))
    | ((does|do) not|never)? (?=(goes|go|belongs|belong|comes|come) (straight|right|<L>)? (in|on|into
      |onto|under|over|before|after|between|back|next|first|last|now|off|out|here|there|to|$)))
""")
PREFERRED = Pattern("""
    (?P<it>(would|might|will|could|may) $adv* (be (a|the)? (much)? (better|best|good|great|nice|ideal
      |safer|easier|perfect|wise|smart|sensible)|work|help|do (the trick|nicely|it) |not (hurt|go amiss)
      |go (well
      |nicely|a long way)|(really)? (improve|elevate|finish|brighten))
    | would $adv* (?!<H>|be|have|not|never|spoil|wreck|clash|overwhelm|make _{0,3} (<H>|ill|worse|wrong
      |too)) <VU>
    | (is|are|works) (a|the|your)? (much)? (better|next (?!to)|up next|(what|the one) _{1,3} (need|want|needs
      |wants|asks for|calls for|ordered|says) |(best|right|correct) (bet|choice|tool|one|option) (here
      |for)|way to go|needed|required)
    | is $adv* (a|the) (good|best|safest|sensible|wise) (idea|option|next step)
    | (you|we) (want|need|are after) (here|now|instead)? $)
""")
UNWANTED = Pattern("""
    (?P<it>allergic to|(allergy|intolerance|intolerant) to?|(can|does|do|will) not (eat|have (?=any)|like
      |have (?=<T>)|tolerate|stand|take (?=$det|<T>)|include|contain|use|get|come with|list|mention)|hates|hate
      |dislikes |(is|are) not (part of|to be|needed|necessary|required|wanted|included|allowed|meant|for|what
      |(on|in) (the|this) (ticket|order |recipe|list|menu))|has no (place|business)|(comes|come|is served
      |is made|ordered it |wants it|want it|it) without|off limits
      |(is|are) $adv* (forbidden|prohibited|banned|out of the question|the last thing)|(is|are) a no
      |is unnecessary)
    | (should|must) not be (any|$adv)* (?=<T>) | is no (?=<T> in (this|the) (recipe|order))
    | (order|ticket|recipe) has no | is supposed to be no | should be no
""")

OMITTED = Pattern("""
    be (left (out|off|alone)|kept (out|off|away)|omitted|skipped|avoided|excluded) | stay (off|out of) $det
""")

WRONG = Pattern("""
    wrong | incorrect | mistake | mistaken | mistook | mixed up | by accident | accidentally
    | not (quite)? (the|a)? (right|correct) | not what | not the one | (should|must) not have <D>
    | upside down
""")
MISSING = Pattern("""
    missing | absent | missed | forgot | forgotten (?=$det|to|<T>|about) | forgetting | skipped | skipping
    | lacks | (is|are) still waiting
    | lack | lacking | omitted | overlooked | left out (?=_)
    | (you|we) (have|did|had)? (still)? (not|never) (yet|even)? (?!forget|miss|skip|waste|need|have|let
      |<H>) <DV> (?!anything|_{0,2} (mistake|mistakes|error|errors))
    | (has|have) not (yet)? (been <D>|gone (on|in)) | (is|are) not (?!cooked|done|finished|browned) <D> yet
    | (is|are) not (on|in) yet
    | (is|are|has|have|see) (still)? no <T> (?!in (this|the) (recipe|order))
    | not see (any|the) <T> (on|in) | (does|do) not have (any|its)? <T>
    | no <T> (on|in|yet) (?!(this|the) (recipe|order))
    | (is|are) not (on|in) (it|there|the (?!order|recipe|list|menu|ticket)) | should have <D>
    | without (any|its|the)? <T>
""")
AGAIN = Pattern("""
    already | again | twice | another | double | duplicate | (a|the) second (?!$)
    | two (lots|times|servings)
""")
TWICE = Pattern("""
    twice | duplicate | second time | (?!it)_ (is|be|makes) (a|your|the (?=_ <T> $)) second
    | already (has|have) (?=<T>|enough) | already been | already (on|in) (it|there|the)
""")
EARLY = Pattern("""
    not _{0,8} yet | too (soon|early) | out of (order|sequence) | premature | prematurely
    | ahead of (yourself|time) | wrong order | (jumped|jumping) (the gun|ahead)
""")
TROUBLE = Pattern("""
    too (?!$|,|bad) _ | way (past|over) | (way|far|much) (too|more than) | longer than
    | than (it should|they should|needed|necessary|recommended|usual|normal|i would like)
    | (at|on|near|over|off|to|toward|towards|by|past) (the|its)? _? (edge|rim|brim)
    | (nearly|almost) (at|to) the top | on the (corner|floor|ground) | all over | everywhere
    | (very|awfully|really|so) (close to|near) | touching (the|that)? (raw|hot|cooked)
    | ((close|next) to|right (beside|near|by|against)) $det? _? (flame|edge|heat|burner|fire|raw|hot|top)
    | right (next to|close to|beside|near|by|against) $det? _? (stove|pan)
    | (over|above|in|into) (the|a|an) _? (flame|flames|fire) | (full|maximum|max) (blast|heat) | on (high|full|max)
    | (plastic|towel|cloth|paper|cardboard|rag|mitt|cable) _{0,4} (on|near|by|in|against) $det <T>
    | (cut|burn|hurt|scald|nick) (yourself|your) | bare (hand|hands) | blade up | trip (over|on)
    | your (fingers|finger|fingertips|sleeve|sleeves|hair|thumb|knuckles) | under your (feet|foot) | underfoot
    | (sticking|poking|jutting|pointing) (out|up|outward|outwards|toward|towards)
    | (pointing|facing|aimed) (at|toward|towards) you | in (the|your) way
    | about to (tip|drop|go|slide|roll|boil) | (could|might|may|will) (bump|knock|tip|catch|snag|cut you)
    | (starting|beginning|about|going) to (char|stick|catch|turn|dry|curdle|wilt|go (dark|black|bad|off))
    | (tip|tipping|slide|sliding|roll|rolling|knock|knocked|knocking) _{0,2} (over|off)
    | (keeps|keep|kept) (sliding|moving|rolling|tipping) | you dropped | out of control | caught $
    | (pooling|pooled|spreading|dripping|pouring|coming|shooting|leaping|billowing) (on|out|from|onto
      |across|off|up) | (building|built|piling) up
    | (drying|dried|dry) out | (boil|boiled|boiling|run|running|ran) dry | (running|getting) low
    | (smell|smells|smelling) (of|like)? gas | not like the (look|smell|sound) | i am (worried|concerned|afraid)
    | with (nothing|no) | nothing (on|in) it | (no|without) (lid|oil|mitt|mitts|gloves|water)
    | (no one|nobody) is (watching|there|at) | (the|an) empty <T> _{0,3} (lit|heating|on)
    | (left|sitting|been) out | out (for|of the fridge for|since|all) | (over|for) (an hour|hours|ages|days)
    | same _{1,2} (you|as|that) _{0,4} raw | (for|after|touched) (the)? raw
    | (got|is|are) (some)? (raw|uncooked) <T> _? on
    | seen better days | past (its|their|the _? (date|expiry|use|point|line)) | (has|have) (turned|gone) $
    | ((turning|gone|going|turned) | $det <T> (is|are|looks|look) $adv*) (green|grey|gray)
    | $det <T> (is|are|looks|look) $adv* (empty|wet) | (is|are) frozen | hidden | hiding | buried
    | still (blue|red|white|pale|grey|gray|green|solid|stiff|crunchy|firm)
    | (piece|bit|bits|pieces|chunk|shard) of (shell|eggshell|glass|plastic|metal|bone)
""")
NOT_WELL = Pattern("""
    (not|nowhere near|far from|barely|hardly) _{0,3} (?P<it>safe|good|fresh|clean|right|cooked|done|ready
      |washed|closed|shut|stable|steady |secure|enough|off|edible|properly|fully|on $|lit|latched|sealed
      |great) (?!anything)
""")
LINGERS = Pattern("""
    still | (<T>|$who|$aux|$adv) left _ | leaving | been | very | extremely | really | dangerously | wide
    | awfully | remains | getting | super
""")
NOT_A_THREAT = Pattern("""
    (burn|burning|fire|spill|splash) of | fire (it|them)? up | on fire today | (good|nice|great) catch
    | no (problem|trouble) | not bad
""")

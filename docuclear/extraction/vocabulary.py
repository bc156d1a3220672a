"""The word lists that the rules for obligations rest on."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = _words(
    "the a an another any each every all no such that this those these its their his her both either neither"
)
PRONOUNS = _words("it they he she you we")
CONJUNCTIONS = _words("and or and/or nor but")
RELATIVES = _words("that which who whom whose")
PREPOSITIONS = _words(
    """of in on at by for from to with within without under upon after before during between through against into
    among as per via about over towards throughout beyond outside until following pending prior pursuant except
    notwithstanding despite regarding concerning including"""
)
SUBORDINATORS = _words(
    """where when whenever wherever if unless once while whilst although though because since whether insofar provided
    whereas so even should"""
)
# Words that open an aside or a preamble, and so never a subject.
OPENERS = (
    PREPOSITIONS
    | SUBORDINATORS
    | _words(
        """however nevertheless nonetheless furthermore moreover therefore thereafter otherwise accordingly also then
        subject based having taking acting given due together irrespective regardless save not only additionally
        alternatively similarly likewise subsequently finally consequently exceptionally immediately especially inter
        depending using considering which whichever apart instead"""
    )
)

# Words at which the noun that heads a phrase has ended.
AFTER_HEAD = _words(
    """concerned responsible involved itself themselves competent liable subject present other referred established
    is are has have was were does do can cannot will considers finds decides intends fails receives becomes"""
)

# Nouns, in the singular, for someone who can bear a duty.
PARTIES = _words(
    """academy acquirer addressee administration administrator adviser agency agent airline applicant appellant assembly
    association attorney auditor authority bank beneficiary board body borrower broker bureau business buyer candidate
    captain carrier centre chair chairman chairperson chamber chancellor citizen claimant client college commander
    commission commissioner committee community company complainant consortium constable consulate consumer contractor
    controller coordinator council country court creditor customer dealer debtor declarant defendant
    department deployer developer director directorate directorate-general distributor doctor employee employer
    enterprise entity establishment eurojust europol eurostat everyone executive expert exporter farmer firm forum
    foundation gatekeeper government governor group head holder human
    importer individual inspector institute institution insurer
    intermediary investigator investor issuer judge keeper kingdom laboratory landlord lender licensee manager
    manufacturer master member minister ministry mission observer office officer official ombudsman operator
    organisation organiser organization owner panel parent parliament participant partner party passenger patient
    people person personnel platform practitioner presidency president processor producer professional promoter
    prosecutor provider purchaser rapporteur recipient registrar regulator representative republic requester respondent
    retailer secretariat secretary secretary-general seller servant sheriff sponsor staff stakeholder state subscriber
    supervisor supplier taxpayer team tenant trader treasury tribunal trustee undertaking union user verifier vessel
    veterinarian worker anyone someone nobody assessor breeder grower originator"""
)
# Heads that name a party only after a certain word: a "data subject", but not the "subject" of a decision.
COMPOUND_PARTIES = frozenset(
    {("data", "subject"), ("contact", "point"), ("focal", "point"), ("commission", "service"), ("task", "force")}
)

# What only a party can do. It marks an unlisted noun, an acronym or a bare pronoun as an actor.
PARTY_VERBS = _words(
    """abstain accept acknowledge act adopt advise affix agree alert appoint approve ask assess assign assist attach
    audit authorise calculate carry certify check collaborate collect communicate compile conduct confirm consider
    consult convene cooperate co-operate coordinate decide declare delegate deliver designate develop disclose
    discuss draft draw elect encourage endeavour engage evaluate examine exchange exercise forward furnish give grant
    implement impose inform inspect investigate invite issue keep liaise lodge maintain make meet monitor
    notify obtain offer organise participate pay perform prepare present propose provide publish recommend record
    refrain refuse register reimburse reject reply report request respond retain review revoke seek select send share
    sign strive submit supervise supply suspend take transmit undertake update use verify withdraw work"""
)
VERBS = PARTY_VERBS | _words(
    """allow amend apply be bear bring cease comply contain continue correct define delete demonstrate determine do
    document enable ensure enter erase establish facilitate follow have hold identify include indicate lay place process
    promote put receive refer remain remove require restrict set specify state support transfer treat"""
)
# What a document or a system does. An acronym followed by one of these is not taken for a party.
VERBS_OF_THINGS = _words(
    """allow be bear bring comprise consist contain cover describe enable entail exceed have include indicate list
    reflect remain set show specify state support"""
)
IRREGULAR_PARTICIPLES = _words(
    """borne bound brought built chosen done drawn given heard held kept laid made met paid put read sent set shown sold
    sought taken told undertaken withdrawn withheld written"""
)
# After "be", these make the subject the one to whom something is done: "the applicant shall be informed".
RECEIVING_PARTICIPLES = _words(
    """informed notified heard consulted given granted provided offered told paid reimbursed compensated invited
    appointed elected selected nominated assisted chaired supported sent asked penalised dismissed"""
)


def is_participle(word: str) -> bool:
    return (word.endswith("ed") and not word.endswith("eed")) or word == "agreed" or word in IRREGULAR_PARTICIPLES


def singular(word: str) -> str:
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "ches", "shes")):
        return word[:-2]
    return word[:-1] if word.endswith("s") and not word.endswith(("ss", "us", "is")) else word

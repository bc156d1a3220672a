"""The word lists and the simple morphology that the extraction rules use."""

from functools import lru_cache


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = word_set(
    "the a an another any each every all no such that this those these its their his her both either neither"
)
PRONOUNS = word_set("it they he she you we")
CONJUNCTIONS = word_set("and or and/or nor but")
RELATIVES = word_set("that which who whom whose")
PREPOSITIONS = word_set(
    """of in on at by for from to with within without under upon after before during between through against into
    among as per via about over towards throughout beyond outside until following pending prior pursuant except
    notwithstanding despite regarding concerning including"""
)
SUBORDINATORS = word_set(
    """where when whenever wherever if unless once while whilst although though because since whether insofar provided
    whereas so even should"""
)
# Words that open an aside or a preamble, and so never a subject.
ADVERBIAL_OPENERS = (
    PREPOSITIONS
    | SUBORDINATORS
    | word_set(
        """however nevertheless nonetheless furthermore moreover therefore thereafter otherwise accordingly also then
        subject based having taking acting given due together irrespective regardless save not only additionally
        alternatively similarly likewise subsequently finally consequently exceptionally immediately especially inter
        depending using considering which whichever apart instead contrary failing starting annually"""
    )
)

# Words at which the noun that heads a phrase has ended.
AFTER_HEAD = word_set(
    """concerned responsible involved itself themselves competent liable subject present other referred established
    is are has have was were does do can cannot will considers finds decides intends fails receives becomes"""
)

# Nouns, in the singular, for someone who can bear a duty.
PARTIES = word_set(
    """academy accountant acquirer actuary addressee adjudicator administration administrator advertiser adviser
    advocate advocate-general agency agent aggregator airline airport alliance anyone appellant applicant appointee
    arbitrator assembly assessor assignee assistant association attendee attorney auditor authority bailiff bank
    barrister beneficiary bidder board body borrower breeder brewer broadcaster broker builder bureau bureaux business
    buyer cabinet caller candidate captain carrier centre chair chairman chairperson chamber chancellor charity
    charterer child children church citizen claimant clerk client clinic co-operative coastguard collector college
    commander commission commissioner committee community company competitor complainant concessionaire conciliator
    conference consignee consignor consolidator consortium constable consul consulate consumer contractor controller
    convener cooperative coordinator coroner corporation corps council counsel counterparty country court creditor crew
    custodian customer dealer debtor declarant defendant delegate dentist department deployer depositary depositor
    deputy designer developer director directorate directorate-general dispatcher distiller distributor doctor donor
    driver embassy employee employer engineer enterprise entity establishment eurojust europol eurostat everyone
    examiner executive executor expert exporter facilitator farm farmer federation firefighter firm fisherman fishermen
    forum forwarder foundation gatekeeper government governor grader grantee group grower guarantor guard guardian
    handler hatchery haulier head heir holder hospital household human importer individual infringer inspector
    inspectorate installer institute institution instructor insured insurer intermediary interpreter inventor
    investigator investor issuer judge jury keeper kingdom laboratory landlord lawyer leader lender lessee lessor
    licensee licensor liquidator magistrate majesty maker manager manufacturer marketplace master mediator member
    midwife miller minister ministry mission mother municipality nationals nobody notary notifier nurse observer
    occupant occupier offeror office officer official ombudsman operator opponent organisation organiser organization
    originator orphan owner packager packer panel parent parliament participant partner partnership party passenger
    patient payee payer payor pensioner people person personnel pharmacist pharmacy physician pilot pilot-in-command
    plaintiff platform police policyholder practitioner preparer presidency president processor producer professional
    promoter proprietor prosecutor provider publisher purchaser pursuer rapporteur receiver recipient recycler refiner
    refinery refugee registrant registrar regulator repairer reporter representative republic requester researcher
    reseller resident respondent retailer reviewer school scientist seafarer secretariat secretary secretary-general
    seiner seller sender servant shareholder sheriff ship shipowner shipper shipyard signatory skipper slaughterhouse
    society solicitor someone specialist sponsor spouse staff stakeholder start-up state storer student subcommittee
    subcontractor subscriber subsidiary successor supervisor supplier surveyor tannery taxpayer teacher team technician
    tenant tenderer tester third-party trader trainee trainer transferee transferor transporter traveller trawler
    treasurer treasury tribunal trustee undertaking underwriter union university user valuer vendor verifier vessel
    veterinarian vice-chair vice-president victim visitor volunteer warehousekeeper whistleblower whoever wholesaler
    widow widower witness woman women worker"""
)
# Heads that name a party only after a certain word: a "data subject", but not the "subject" of a decision.
COMPOUND_PARTIES = frozenset(
    (first, head)
    for head, firsts in {
        "subject": "data trial",
        "point": "contact focal single",
        "service": "commission commission's commission’s action technical inspection customs veterinary",
        "force": "task armed police",
        "unit": "intelligence information national central",
        "delegation": "union eu national",
        "venue": "trading",
        "repository": "trade securitisation",
        "fund": "investment pension guarantee market",
        "engine": "search",
        "friend": "case litigation next",
        "population": "reporting",
        "house": "clearing auction",
        "post": "control inspection",
        "organ": "administrative management supervisory",
        "national": "third-country",
        "management": "senior top",
    }.items()
    for first in firsts.split()
)

# What only a party can do. It marks an unlisted noun, an acronym or a bare pronoun as an actor.
PARTY_VERBS = word_set(
    """abstain accept acknowledge act adopt advise affix agree alert allocate analyse announce answer appoint approve
    ask assess assign assist attach attend audit authorise authorize award borrow calculate calibrate cancel carry
    certify charge check choose co-operate collaborate collect commit communicate compensate compile conclude conduct
    confirm consent consider consolidate consult contact convene cooperate coordinate decide declare deduct delegate
    delete deliver deny deposit designate destroy develop disclose discuss dispatch distribute draft draw elect employ
    encourage endeavour enforce engage entrust erase escort evaluate examine exchange exercise export fish forward
    furnish give grant harvest hear implement import impose inform inspect instruct invest investigate invite issue
    justify keep lend levy liaise lodge maintain make manage mandate manufacture meet monitor negotiate nominate
    notify obey object observe obtain offer organise participate pay perform prepare present propose prosecute provide
    publish purchase ratify re-examine reassess recall recognise recognize recommend reconsider record recover recruit
    rectify redeem redistribute reexamine refrain refund refuse register reimburse reject release rely remit renew
    repatriate repay reply report request resign respond resubmit retain reverse review revoke scrutinise seek seize
    select sell send settle share sign strive submit summon supervise supply surrender suspend swear take terminate
    train transmit undertake update use validate verify vote waive warn withdraw withhold work write"""
)
# Of those, what no document or system is ever said to do. These mark any noun as an actor.
HUMAN_VERBS = word_set(
    """abstain appoint co-operate collaborate consult convene cooperate decide endeavour invest liaise lodge negotiate
    nominate notify pay refrain refund refuse reimburse repay resign sign strive submit"""
)
VERBS = PARTY_VERBS | word_set(
    """adapt adjust aim allow amend apply assume attribute avoid base be bear begin block bring cease classify comply
    contain continue correct create define demonstrate detect determine do document enable ensure enter erase
    establish exclude explain extend facilitate fix follow foster fulfil give have hold identify include indicate
    integrate introduce lay list monitor operate permit place prevent process produce prohibit promote protect prove
    pursue put receive reduce refer reflect regard remain remove replace require restrict return satisfy secure serve
    set specify state stop store support test transfer treat"""
)
# After a bare "it" or "they", these too are far more often said of a party than of a thing.
PRONOUN_VERBS = PARTY_VERBS | word_set(
    """adjust amend apply contribute demonstrate determine do ensure establish facilitate introduce lay prohibit promote
    protect put receive require store"""
)
# What a document or a system does. An acronym followed by one of these is not taken for a party.
VERBS_OF_THINGS = word_set(
    """allow be bear bring comprise consist contain cover describe enable entail exceed have include indicate list
    reflect remain set show specify state support"""
)
IRREGULAR_PARTICIPLES = word_set(
    """borne bound brought built chosen done drawn given heard held kept laid made met paid put read sent set shown sold
    sought taken told undertaken withdrawn withheld written"""
)
# After "be", these state something that the subject is owed, and so has a right to.
OWED_PARTICIPLES = word_set("informed notified heard consulted given granted offered told paid reimbursed compensated")
# After "be", these make the subject the one to whom something is done: "the applicant shall be informed".
RECEIVING_PARTICIPLES = word_set(
    """informed notified heard consulted given granted provided offered told paid reimbursed compensated invited
    appointed elected selected nominated assisted chaired supported sent asked penalised dismissed directed"""
)


def is_participle(word: str) -> bool:
    return (word.endswith("ed") and not word.endswith("eed")) or word == "agreed" or word in IRREGULAR_PARTICIPLES


@lru_cache(maxsize=8192)
def singular(word: str) -> str:
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "ches", "shes")):
        return word[:-2]
    return word[:-1] if word.endswith("s") and not word.endswith(("ss", "us", "is")) else word

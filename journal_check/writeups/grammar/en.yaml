# The words of English. Entries are parted by commas; a|b is either word, and * is any short ending.
# A metric's key lists all that its names can mean. A name in capitals must be written so.
metrics:
  recall: sensitivity|sensitivities|recall|recalls|tpr|Se|Sn|sens|Rec, true positive rate|rates|fraction,
    probability of detection, tp rate
  precision: precision|precisions|ppv|ppvs|prec, pos pred value, positive predictive value|values|power|accuracy,
    share|proportion|percentage of correct|right|true alarms|alerts|warnings|signals,
    predictive value of a positive test|result, predictive value of positive test|tests|results
  specificity: specificity|specificities|tnr|Sp|spec, true negative rate|rates|fraction
  npv: npv|npvs, neg pred value, negative predictive value|values|power|accuracy,
    predictive value of a negative test|result, predictive value of negative test|tests|results
  false_positive_rate: fpr|fallout, false positive rate|rates|fraction, fp rate
  false_negative_rate: fnr, false negative rate|rates|fraction, miss|fn rate|rates
  false_discovery_rate: fdr, false discovery rate|rates, false alarm ratio
  false_omission_rate: false omission rate
  false_positive_rate false_discovery_rate: false alarm|alert rate|rates,
    share|rate|proportion|percentage|fraction of false alarms|positives|alerts|warnings|signals
  false_negative_rate false_omission_rate: share|rate|proportion|percentage of false negatives
  recall precision: hit rate
  win_rate: winrate, win|winning rate|ratio|percentage, percent|percentage profitable,
    share|proportion|percentage of profitable|winning trades|signals
  prevalence: prevalence|prevalences, base|event rate
  warning_rate: warning|alert rate, detection prevalence, rate of positive tests
  accuracy: accuracy|accuracies|acc, accuracy rate, diagnostic efficiency
  balanced_accuracy: bacc, balanced|bal accuracy|acc, bal . acc|accuracy
  threat_score: threat score, critical success index
  f1: f1|f₁, f|f1 score|scores|measure, f 1, f 1 score, f-1, f-1 score
  mcc: mcc, matthews correlation, matthews correlation coefficient
  kappa: kappa|kappas|κ, kappa statistic|statistics|coefficient, cohen's kappa|κ
  youden: youden|youden's, youden|youden's index|j, youden|youden's j statistic|index
  lr_plus: lr+|+lr|plr, positive likelihood ratio|ratios, positive lr, likelihood ratio positive
  lr_minus: lr-|nlr, negative likelihood ratio|ratios, negative lr, likelihood ratio negative
  lift: lift
  episode_recall: episode|incident recall, episode|event level recall|sensitivity
  alarm_precision: alarm precision
# Events and warnings that may be counted by the run, not by the case.
runs: {episode_recall: episode|episodes|incident|incidents|anomalies|outages, alarm_precision: alarm|alarms}
adjectives: {recall: sensitive, specificity: specific, accuracy: accurate}
cells:
  tp: tp|tps, true positive|positives|alarms|alerts
  fn: fn|fns, false negative|negatives, missed events
  fp: fp|FPs, false positive|positives|alarm|alarms|alert|alerts|warning|warnings|signal|signals
  tn: tn|tns, true negative|negatives
# "positive and negative predictive values" names two metrics.
halves: {positive: positive, negative: negative}
pairs: {precision npv: predictive value|values, lr_plus lr_minus: likelihood ratio|ratios}
none of:
  false_negative_rate: missed|misses no event|events, never missed|misses an event, perfect recall|sensitivity, all events were|are detected|found|caught
  false_discovery_rate: perfect precision, all warnings|alerts|signals were|are right|correct
numbers: {0: zero, 1: one, 2: two, 3: three, 4: four, 5: five, 6: six, 7: seven, 8: eight, 9: nine,
  10: ten, 11: eleven, 12: twelve, 13: thirteen, 14: fourteen, 15: fifteen, 16: sixteen,
  17: seventeen, 18: eighteen, 19: nineteen, 20: twenty, 30: thirty, 40: forty, 50: fifty,
  60: sixty, 70: seventy, 80: eighty, 90: ninety, 100: "hundred, one hundred",
  1000: "thousand, one thousand", 1/2: "half, one half, every second|other",
  1/3: "a|one|every third", 2/3: two thirds,
  1/4: "a|one quarter", 3/4: three quarters}
words:
  other measure: auc|auroc|aucs|auprc|aupr|roc|map|ap|ndcg|iou|dice|bleu|rmse|mae|mse|r2|sharpe|p|sd|std|stdev|σ|iqr|sem|logloss,
    area under the curve, area under the roc|receiver curve|operating, c statistic|index, odds|hazard|risk ratio,
    threshold|thresholds|cutoff|cutoffs|cutpoint|alpha|power|support|loss|error|weight|weights|margin|upper,
    cut off|offs|point, significance level, standard deviation|error, p value, average precision,
    sensitivity analysis|analyses|index|troponin|crp|check|checks|test|tests|testing|parameter,
    recall bias|rate|rates|period|interval|task|test, precision medicine|oncology,
    prevalence ratio|ratios|odds, precision recall curve|curves|auc, accuracy ratio, no information rate
  spoils a name: insulin|contrast|drug|antibiotic|light|pain|salt|gluten|baroreflex|reward|anxiety|retinal,
    trigger|analytical|analytic|species|substrate|tissue|mixed|double|single|numerical|floating|word,
    free|delayed|immediate|dietary|verbal|cued|top-1|top-3|top-5|price|climate|chance|pixel|mass
  assay: rsd|imprecision|repeatability|reproducibility|recovery|recoveries|rounded|gauge|thermometer|calipers|pipette|instrument,
    coefficient|coefficients of variation,
    intra|inter|within|between day|assay|run|batch, limit of quantification|quantitation
  raters: agreement|interrater|interobserver|intraobserver|raters|rater|observers|readers|annotators|reviewers|reliability|radiologists|pathologists|experts|coders,
    inter|intra rater|observer|reader|annotator
  is: is|are|was|were|be|being|been|reached|reaches|reach|reaching|remained|remains|stayed|stays|became|becomes,
    equals|equalled|equaled|averaged|averages|hit|hits|totalled|totaled, stood|stands|came|comes|peaked|held at,
    came|comes|amounted|amounts to, came|comes|worked|works out at|to, turned|turns out, turned|turns|found|estimated|calculated|shown|proved to be,
    turned|turns|turn out to be, estimated|calculated|measured at|as, proved|proves, as high|low as
  equals: equal to, equal, n =
  of: of, out of
  in: in
  for: for
  preposition: on|at|with|without|across|using|via|within|during|after|before
  among: among|amongst
  from: from
  to: to
  by: by
  and: and|or, as well as
  versus: vs|versus|against, vs ., compared to|with
  ignored: the|a|an|its|their|our|his|her|this|only|just|merely|still|also|now|then|very|every|respectively|resp,
    score|scores|value|values|metric|metrics|overall|total|diagnostic|classification|corresponding|here|indeed|rates|statistics,
    high|low|good|excellent|poor|moderate|modest|test|validation|training,
    would|will|has|have|had|actually|really|exactly|therefore|thus|mere|full|all|generated|raised|issued|actual
  averaged: macro|micro|weighted, macro|micro|weighted avg|average|averaged
  each: both|each
  about: about|approximately|approx|roughly|around|circa
  nearly: nearly|almost|virtually|near, close to
  at least: over|above|exceeded|exceeds|exceeding|exceed|surpasses|surpassed|surpassing, at least,
    more|greater|higher|better than, no|not less|lower|worse|fewer than, not below, in excess of, upwards of
  at most: under|below, at most, up to, less|lower|worse|fewer than, no|not more|higher|greater than,
    not exceed|exceeding|above
  or more: or more|higher|better|above|greater, and above
  or less: or less|lower|fewer|below
  interval: ci|cis|cri, confidence|credible interval|intervals|limits, wilson|exact|bootstrap ci|interval
  change: rose|rises|rise|risen|fell|falls|fall|fallen|dropped|drops|grew|grows|went|goes|climbed|climbs|jumped|jumps,
    increased|increases|increasing|decreased|decreases|decreasing|improved|improves|improving|declined|declines,
    reduced|reduces|reducing|raises|raising|lowered|lowers|changed|boosted|boosts|lifted|lifts|lifting|moved|improve|boosting|lowering
  difference: difference|differences|spread|increase|decrease|improvement|improvements|gain|gains|drop|reduction|change|delta|δ,
    decline|boost|gap|additional|extra|relative|variation|uplift
  comparative: higher|lower|greater|better|worse|more|less|fewer|superior|inferior|similar
  range: range|ranges|ranged|ranging|varied|varies|vary|varying|between
  clause: but|however|whereas|while|although|though|yet|because|so|since
  than: than
  that: that
  breaks: which|who|whose|where|when|if|whether|showed|shows|revealed|indicated|suggests|depends
  denies: not|never|cannot|can't|don't|doesn't|didn't|isn't|wasn't|aren't|weren't|won't|shouldn't|nor|neither,
    rather than, instead of, far from, short of, failed|fails to
  says: mean|means|imply|implies|say|says|saying|claim|claims|claiming|promise|promises|guarantee|guarantees|conclude,
    prove|suggest|show|write|read|assume|think|believe|expect|follow|report|quote|confuse
  refutes: myth|avoid|beware|wrongly|mistakenly|nobody, no one, the claim|belief|idea that,
    wrong|mistake|tempting|misleading|false|error to, no reason|evidence|guarantee|promise
  word: not only, not significantly, not surprisingly, in|within sample, out of sample|time|fold, held out
  some of: reviewed|inspected|examined|sampled|audited|relabelled|relabeled|removed|avoided|prevented|eliminated|fixed,
    involved|arose|stemmed|resulted, due|attributable|attributed to, caused|explained by, because of, came from,
    for each|every, looked at, a day|week|month|hour
  observed: observed|recorded|seen|noted|reported|obtained|occurred|produced|counted|registered|made
  trade exit: SL|pips|pip|ATR|stoploss, stop loss, take profit
  unit: mm|cm|nm|μm|µm|m|km|ml|l|dl|mg|g|kg|ng|pg|μg|µg|mmol|ms|s|sec|seconds|min|minutes|h|hours|days|weeks|months|years,
    bar|psi|kpa|pa|volts|°c|ppm|digits|decimals|decimal|ticks|db|hz|mv|mmhg|px|pixels|bits|degrees|points|point|pp|fold|times|x|bp|bps|copies|cfu|million|billion|usd,
    percentage point|points, percent|cent points
  percent: percent|pct, per cent
  per: per
  warnings: warning|warnings|alert|alerts|alarm|alarms|signal|signals|flags|detections,
    positive tests|results|predictions|calls|screens|test|result, flagged cases|transactions|patients|items|rows|bars,
    predicted|test positives, buy|sell|trading signals, positive test results
  warns: warns|fires|triggers|warned|fired|flagged
  events: event|events|incidents|anomalies|failures|faults|frauds|fraud|attacks|crashes|rallies|reversals|outages|defects,
    cancers|tumours|tumors|lesions|infections|fractures|infarctions|strokes|seizures|defaults|positives|storms|tornadoes,
    true|real events|cases|anomalies, fraud|sepsis|cancer|positive|disease cases, fraudulent transactions
  non events: negatives, non events|cases, healthy people|patients|controls|subjects, negative cases
  cases: cases|case|time|instances
  people: patients|participants|subjects|people|women|men|children|infants|samples|isolates|strains|studies|users|controls,
    adults|males|females|smokers|elderly|individuals|customers|neonates|adolescents
  group: group|subgroup|subset|stratum|arm|subsample|subpopulation|segment|regime
  trades: trade|trades|bets|positions|entries
  profitable: profitable|winners|winning|won|win|wins, followed by, made|make money, ended|end|closed|close in profit,
    worked|work|played out, works|worked
  chance: chance|probability|likelihood of|that
  tested positive: tested|screened positive, was|were positive
  suffers: developed|experienced|suffered, was|were diagnosed with
  of whom: of whom|which
  right: right|correct|true|real|genuine|valid|confirmed|justified, was|were fraudulent|malignant,
    come|came|comes true, paid|pay|pays off
  wrong: wrong|false|incorrect|spurious|mistaken|bogus
  finds: finds|find|found|finding|detects|detect|detected|detecting|catches|catch|caught|catching|identifies|identified,
    identify|captures|captured|spots|spotted|recovers|predicts|predicted, picks|picked up,
    correctly identified|identifies|detected|detects|predicted|predicts|flagged|flags
  misses: misses|miss|missed|overlooks|overlooked
  them: them|these|those

# These are looked for on their own, so a word may stand both here and above.
cues:
  other work: literature|others|authors|reportedly|published|manufacturer|vendor|metaanalysis|leaderboard|commercial,
    is|are known to, standard of care, worldwide|nationwide|globally|nationally, national|global prevalence,
    in the general population,
    previous|prior|earlier|other|another|recent|published|existing|past|older|original study|studies|work|works|paper|papers|research|report|reports|group|groups|team|trial|trials|cohort|cohorts|series,
    meta analysis|analyses, systematic review, reported by|elsewhere, previously|been reported|described|published,
    a reported, with reported, according to, state of the art, and colleagues, their
  aim: aim|aimed|aims|aiming|hoped|hope|hoping|desired|must|should|require|requires|required|requirement|requirements,
    demand|demands|recommends|recommended|mandates|TODO, will try|attempt, future work,
    need|needs|needed|necessary|want|wanted|wants|goal|goals|target|targets|targeted|targeting|acceptable|unacceptable,
    preregistered|prespecified|planned|plan|intend|anticipated|expected|expect|criterion|criteria|SLA|SLO|breakeven,
    pre registered|specified|registration, break even, has|have to, powered to|for, sample size, controlled|controlling
  assumed: assuming|assumed|assume|assumes|suppose|supposing|imagine|hypothetical|hypothetically|would|say, let us
  example: for example|instance, e . g, can|could|might|may have|give, could|might|may reach|achieve
  other quantity: lower|upper bound|limit, lower|upper confidence bound|limit, worst|best case
  condition: if|unless
  earlier: previously|formerly|originally|initially|earlier|yesterday|ago|legacy|epoch,
    first|initial|early|preliminary experiment|experiments|attempt|attempts,
    used to be|have, at first,
    last|previous|prior week|month|year|quarter|time|run|release|version|iteration|commit|sprint,
    earlier|old|older|first|initial|original|early|former version|versions|release|run|runs|draft|iteration|analysis|labels,
    previous|old|older|former|earlier model|rule|system|approach|detector, before the fix|change|update|correction,
    before tuning|relabelling|relabeling|retraining|calibration|cleaning
  before: before, prior to
  average: macro|crossvalidation|CV|classwise, cross validation|validated, per class|fold,
    fold 0|1|2|3|4|5|6|7|8|9|10, best|worst fold|seed,
    across|over folds|classes|splits|seeds|runs, averaged over|across, weighted|micro avg|average|averaged,
    negative|majority|other|each|every|both class|classes, class 0
  mean: mean|average|avg|median
  heads other work: related|prior|previous work|works|studies|research, literature review, references|bibliography
  heads aims: objectives|roadmap|hypotheses|preregistration|todo, future work|plans, next steps, acceptance criteria
  heads earlier: changelog|history|archive, change log, release notes, previous|earlier|old results
  own: we|here|now|currently|today, this study|work|paper|version|release, the present|current study|work|version,
    our study|cohort|data|dataset|experiments|experiment|results|sample|patients|series|analysis|case|hands
  achieved: achieved|achieves|reached|obtained|got|observed|measured|attained|delivered|found|actual|actually
  ours: ours|our|proposed|my, full model
  other model: baseline|baselines|dummy|naive|naïve|oracle|chance|trivial|DummyClassifier,
    no skill, random guess|guessing|classifier|model|rule|predictor|signal|signals|entry|entries, coin flip|toss,
    perfect|ideal|null|constant rule|classifier|model|test|predictor|detector, majority class classifier|predictor|model,
    always|never predicting|predicts|predict|warning|warns|guessing|saying, predicting the majority, doing nothing,
    predicting|predicts|labelling|labeling|classifying|flagging all|every|everything|everyone, benchmark model|rule
  rival: ablation|ablations|ablated, next|second best,
    existing|other|competing|traditional|conventional|alternative|current|rival methods|models|tools|systems|approaches|tests|scores|detectors,
    existing|traditional|conventional|current screening|diagnostic methods|tools|tests, rule based systems|methods,
    experts|radiologists|pathologists|clinicians|physicians|doctors|analysts|humans had|have|reach|reached|achieve|achieved,
    removing|dropping|omitting|ablating the|this|that|these
  subgroup: bear|bull|sideways|trending|volatile|calm market|markets, sensitivity|subgroup analysis|analyses,
    when|analysis restricted|limited to, in the pilot
  threshold: threshold|thresholds|cutoff|cutoffs|cutpoint, cut off|offs|point
  other threshold: stricter|higher|lower|looser|different|another|other|lenient|conservative threshold|thresholds|cutoff|cutoffs,
    stricter|higher|lower|looser|different|another|other|lenient|conservative cut off|offs,
    raising|lowering|increasing|decreasing the threshold|cutoff
  all: overall|total|pooled|combined|altogether|all, across|in|on|for|over all, both periods|groups|sets|splits|cohorts together,
    whole|entire|full|complete sample|dataset|data|cohort|period|population|set|study
  training: train|training|insample, in sample, train|training|derivation|development set|data|split|sample|period|cohort|window
  validation: validation|val|valid|dev, validation|val|dev|tuning|external set|data|split|sample|period|cohort
  test: test|testing|unseen|holdout|OOS|testset, out of sample|time, held|hold out,
    test|testing|evaluation|eval set|data|split|sample|period|cohort|dataset|window|fold
  compared: than|unlike|vs|versus|against|beats|beat|outperforms|outperformed|outperforming|exceeds|exceeded|exceeding,
    surpasses|surpassed|surpassing|above|below|trails|matches|matching|like|behind|meets|met|meeting|satisfies|satisfying,
    compared|comparable|similar|close|superior|inferior|loses|lost|relative|contrary to, compared|consistent|comparable with,
    in line|contrast|comparison with|to, as on|in|for|with, improvement|gain|improves|improved over|on|upon,
    up|down from, short of, instead of, over the
  mentioned: tuned|trained|fitted|fit|developed|derived|chosen|selected|calibrated|built|optimised|optimized on|in|using|with
  pronoun: it|its|they
  bootstrap: bootstrap|bootstrapped|bootstrapping|bca|resamples|resampling
  supposes: at|given|for|under
  part: set|data|split|period|cohort|results|performance|metrics|scores|group|rule|model|variant|arm|site
  generic: the|a|an|of|in|on|for|with|and|n|no|by|to|from|this|these|study|patients|participants|subjects|people|samples|users,
    cases|individuals|included|enrolled|consecutive|analysed|analyzed|counted|remaining|evaluable|studies|population,
    positive|minority class, value|values|score|estimate|result|metric|measure|point|final|event|events|disease|condition|outcome|count|number|ci,
    should|must know|note|remember|stress|emphasise|emphasize|mention|admit,
    should|must be noted|stressed|emphasised|emphasized|mentioned|remembered,
    at baseline, as expected|required|planned, a total of, in total, total of|number, test for,
    target variable|class|column|condition|label|event|population|price, random forest|forests, naive bayes,
    baseline characteristics|visit, inclusion|exclusion|diagnostic criteria, all warnings|alerts|alarms|signals|events

# The labels of a 2x2 table.
sides:
  matrix: confusion|contingency|crosstab|confusionmatrix|cm, cross tabulation|table, error matrix
  predicted: predicted|prediction|predictions|pred|predict|test|warning|warnings|warned|alert|alerts|alarm|signal|forecast,
    model|flagged|rule|classified|index|marker|screen
  actual: actual|actually|true|truth|reference|observed|real|event|events|disease|diseased|condition|outcome|gold|label
  "yes": yes|positive|pos|present|1|abnormal|fraud|spam|malignant, true positive
  "no": no|not|non|none|negative|neg|absent|without|0|false|normal|healthy|benign|control|controls|legit|legitimate|ham|silent
  total: total|totals|all|sum
  class: class|classes|label

# Headings that name no metric.
columns:
  total: n|total|samples|observations|rows|bars|patients|size, total n|cases|samples, sample size,
    number of samples|observations|rows|bars|patients
  events: events|positives, number of events|positives, n events
  cases: cases, number of cases
  warnings: warnings|alerts|signals, number of warnings|alerts|signals, n warnings|alerts|signals, positive tests
  support: support
  low: lower|low|lcl|LL, 2.5%
  high: upper|high|ucl|UL, 97.5%
  fraction: n / n, fraction|counts, correct|hits|no / total, no . / total, out of
  # A number under one of these tells its row from the others.
  threshold: threshold|cutoff|thr|thresh|fold, cut off, decision|probability threshold

# What is taken off a word, in this order, so that a name is found in any inflection.
endings:
  "'s$": ""
  "^(wo)?men$": \1man
  "(?<=[a-z]{2})ies$": y
  "(?<=[a-z]{2}[^s])s$": ""
  "(?<=[a-z]{3})(ing|ed|e)$": ""

# The words of English. In a phrase, a|b is either word, and * is any short ending.
# A metric's key lists all that its names can mean. A name in capitals must be written so.
metrics:
  recall: sensitivity|sensitivities|recall|recalls|tpr|Se|Sn|sens, true positive rate|rates|fraction,
    probability of detection, tp rate
  precision: precision|precisions|ppv|ppvs, positive predictive value|values|power|accuracy,
    predictive value of a positive test|result, predictive value of positive test|tests|results
  specificity: specificity|specificities|tnr|Sp|spec, true negative rate|rates|fraction
  npv: npv|npvs, negative predictive value|values|power|accuracy,
    predictive value of a negative test|result, predictive value of negative test|tests|results
  false_positive_rate: fpr|fallout, false positive rate|rates|fraction, fp rate
  false_negative_rate: fnr, false negative rate|rates|fraction, miss|fn rate|rates
  false_discovery_rate: fdr, false discovery rate|rates, false alarm ratio
  false_omission_rate: false omission rate
  false_positive_rate false_discovery_rate: false alarm|alert rate|rates,
    share|rate|proportion|percentage of false alarms|positives|alerts|warnings|signals
  false_negative_rate false_omission_rate: share|rate|proportion|percentage of false negatives
  recall precision: hit rate
  prevalence: prevalence, base rate
  warning_rate: warning|alert rate
  accuracy: accuracy|accuracies|acc, accuracy rate
  balanced_accuracy: balanced accuracy
  threat_score: threat score, critical success index
  f1: f1|f₁, f|f1 score|scores|measure, f 1, f 1 score, f-1, f-1 score
  mcc: mcc, matthews correlation, matthews correlation coefficient
  kappa: kappa|κ, cohen's kappa|κ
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
  fp: fp, false positive|positives|alarm|alarms|alert|alerts|warning|warnings|signal|signals
  tn: tn|tns, true negative|negatives
# "positive and negative predictive values" names two metrics.
halves: {positive: positive, negative: negative}
pairs: {precision npv: predictive value|values, lr_plus lr_minus: likelihood ratio|ratios}
numbers: {0: zero, 1: one, 2: two, 3: three, 4: four, 5: five, 6: six, 7: seven, 8: eight, 9: nine,
  10: ten, 11: eleven, 12: twelve, 13: thirteen, 14: fourteen, 15: fifteen, 16: sixteen,
  17: seventeen, 18: eighteen, 19: nineteen, 20: twenty, 30: thirty, 40: forty, 50: fifty,
  60: sixty, 70: seventy, 80: eighty, 90: ninety, 100: "hundred, one hundred",
  1000: "thousand, one thousand", 1/2: "half, one half", 1/3: "a|one third", 2/3: two thirds,
  1/4: "a|one quarter", 3/4: three quarters}
words:
  other measure: auc|auroc|aucs|auprc|aupr|roc|map|ap|ndcg|iou|dice|bleu|rmse|mae|mse|r2|sharpe|p|sd|std|iqr|sem,
    area under the curve, area under the roc|receiver curve|operating, c statistic|index, odds|hazard|risk ratio,
    threshold|thresholds|cutoff|cutoffs|cutpoint|alpha|power|support|loss|error|weight|weights|margin|upper,
    cut off|offs|point, significance level, standard deviation|error, p value, average precision,
    sensitivity analysis|analyses|index|to|troponin|crp|check|checks|test|tests|testing|parameter,
    recall bias|rate|rates|period|interval|task|test, precision medicine|oncology,
    prevalence ratio|ratios|odds, precision recall curve|curves|auc, accuracy ratio
  spoils a name: insulin|contrast|drug|antibiotic|light|pain|salt|gluten|baroreflex|reward|anxiety|retinal,
    trigger|analytical|analytic|species|substrate|tissue|mixed|double|single|numerical|floating|word,
    free|delayed|immediate|dietary|verbal|cued|top-1|top-3|top-5|price|climate|chance|pixel|mass
  assay: rsd|imprecision|repeatability|reproducibility|recovery|recoveries, coefficient|coefficients of variation,
    intra|inter|within|between day|assay|run|batch, limit of quantification|quantitation
  raters: agreement|interrater|interobserver|intraobserver|raters|rater|observers|readers|annotators|reviewers|reliability,
    inter|intra rater|observer|reader|annotator
  is: is|are|was|were|be|being|been|reached|reaches|reach|reaching|remained|remains|stayed|stays|became|becomes,
    equals|equalled|equaled|averaged|averages|hit|hits|totalled|totaled, stood|stands|came|comes|peaked|held at,
    came|comes|amounted|amounts to, turned|turns out, turned|turns|found|estimated|calculated|shown|proved to be,
    turned|turns out to be, estimated|calculated|measured at|as, proved|proves, as high|low as
  equals: equal to, equal, n =
  of: of, out of
  in: in
  for: for
  preposition: on|at|with|without|among|across|using|via|within|during|after|before|against
  from: from
  to: to
  by: by
  and: and|or, as well as
  versus: vs|versus, compared to|with
  ignored: the|a|an|its|their|our|his|her|this|only|just|merely|still|also|now|then|very|every|respectively|resp,
    score|scores|value|values|metric|metrics|overall|total|diagnostic|classification|corresponding|here|indeed,
    high|low|good|excellent|poor|moderate|modest|test|validation|training,
    would|will|has|have|had|actually|really|exactly|therefore|thus|mere|full|all|generated|raised|issued|actual
  each: both|each
  about: about|approximately|approx|roughly|around|nearly|almost|circa, close to
  at least: over|above|exceeded|exceeds|exceeding|exceed|surpasses|surpassed|surpassing, at least,
    more|greater|higher|better than, no|not less|lower|worse|fewer than, not below, in excess of, upwards of
  at most: under|below, at most, up to, less|lower|worse|fewer than, no|not more|higher|greater than,
    not exceed|exceeding|above
  or more: or more|higher|better|above|greater, and above
  or less: or less|lower|fewer|below
  interval: ci|cis|cri, confidence|credible interval|intervals|limits, wilson|exact|bootstrap ci|interval
  change: rose|rises|rise|risen|fell|falls|fall|fallen|dropped|drops|grew|grows|went|goes|climbed|climbs|jumped|jumps,
    increased|increases|increasing|decreased|decreases|decreasing|improved|improves|improving|declined|declines,
    reduced|reduces|reducing|raises|raising|lowered|lowers|changed|boosted|boosts|lifted|lifts|moved|improve
  difference: difference|differences|increase|decrease|improvement|improvements|gain|gains|drop|reduction|change|delta|δ,
    decline|boost|gap|additional|extra|relative|variation|uplift
  comparative: higher|lower|greater|better|worse|more|less|fewer|superior|inferior|similar
  range: range|ranges|ranged|ranging|varied|varies|vary|varying|between
  clause: but|however|whereas|while|although|though|yet|because|so|since
  than: than
  that: that
  breaks: which|who|whose|where|when|if|whether|showed|shows|revealed|indicated|suggests|depends
  denies: not|never|cannot|can't|don't|doesn't|didn't|isn't|wasn't|aren't|weren't|won't|shouldn't|nor|neither|myth,
    rather than, instead of, far from, the claim|belief|idea that, wrong|mistake|tempting|misleading|false|error to,
    no reason|evidence|guarantee|promise, avoid|beware|wrongly|mistakenly, nobody, no one
  word: not only, not significantly
  aims: aim|aimed|aims|aiming|hoped|hope|assuming|assumed|desired|must|require|requires|required|requirement,
    target|goal of|is|was, controlled|controlling, a|the|our target
  averaged: macro|micro|weighted, macro|micro|weighted avg|average|averaged
  classes: class|classes|classwise, per class
  unit: mm|cm|nm|μm|µm|m|km|ml|l|dl|mg|g|kg|ng|pg|μg|µg|mmol|ms|s|sec|seconds|min|minutes|h|hours|days|weeks|months|years,
    db|hz|mv|mmhg|px|pixels|bits|degrees|points|point|pp|fold|times|x|bp|bps|copies|cfu|million|billion|usd,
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
  cases: cases|case|time
  people: patients|participants|subjects|people|women|men|children|infants|samples|isolates|strains|studies|users|controls
  right: right|correct|true|real|genuine|valid|confirmed|justified, come|came|comes true, paid|pay|pays off
  wrong: wrong|false|incorrect|spurious|mistaken|bogus
  finds: finds|find|found|finding|detects|detect|detected|detecting|catches|catch|caught|catching|identifies|identified,
    identify|captures|captured|spots|spotted|recovers|predicts|predicted, picks|picked up,
    correctly identified|identifies|detected|detects|predicted|predicts|flagged|flags
  misses: misses|miss|missed|overlooks|overlooked
  them: them|these|those

# `wording: diagnostic`: each template on the left is said as the one on the right, and then
# translated. A template with a plural has a line for each form.
recall: sensitivity
precision: PPV
Event: Condition
Rule: Test
Rule {name}: Test {name}
Event definition: Definition of the condition
Rule and threshold: Test and cut-off
Labelling: Reference
event: condition present
no event: condition absent
warning: test positive
no warning: test negative
warning rate: rate of positive tests
the threshold, not the words: the cut-off, not the words
"{hits} of {n} event": "{hits} of {n} case with the condition"
"{hits} of {n} events": "{hits} of {n} cases with the condition"
"{hits} of {n} non-event": "{hits} of {n} case without it"
"{hits} of {n} non-events": "{hits} of {n} cases without it"
"{hits} of {n} warning": "{hits} of {n} positive test"
"{hits} of {n} warnings": "{hits} of {n} positive tests"
"{hits} of {n} case with no warning": "{hits} of {n} negative test"
"{hits} of {n} cases with no warning": "{hits} of {n} negative tests"
"{hits} of {n} case with an event or a warning": "{hits} of {n} case with the condition or a positive test"
"{hits} of {n} cases with an event or a warning": "{hits} of {n} cases with the condition or a positive test"
"{n} event": "{n} case with the condition"
"{n} events": "{n} cases with the condition"
"{n} warning": "{n} positive test"
"{n} warnings": "{n} positive tests"
"{n} known event": "{n} known case with the condition"
"{n} known events": "{n} known cases with the condition"
"{n} known warning": "{n} known positive test"
"{n} known warnings": "{n} known positive tests"
"Of {n} warning, {right}.": "Of {n} positive test, {right}."
"Of {n} warnings, {right}.": "Of {n} positive tests, {right}."
"Of {n} event, {found}.": "Of {n} case with the condition, {found}."
"Of {n} events, {found}.": "Of {n} cases with the condition, {found}."
"There were no warnings, so precision is undefined.": "No test was positive, so PPV is undefined."
"There were no events, so recall is undefined.": "No case had the condition, so sensitivity is undefined."
"Precision equals the prevalence ({p}): a warning tells nothing.": "PPV equals the prevalence ({p}): a positive test tells nothing."
"Its 95% interval, {ends}, is below the prevalence ({p}): the warnings were right less often than the event happens anyway.":
  "Its 95% interval, {ends}, is below the prevalence ({p}): the condition was less common after a positive test than overall."
"At a prevalence of {p}, precision would be {precision} and NPV {npv}.": "At a prevalence of {p}, PPV would be {precision} and NPV {npv}."
"* Set by the share of events chosen for this case-control sample.": "* Set by the share of cases with the condition chosen for this case-control sample."
"{n} rule was tried": "{n} test was tried"
"{n} rules were tried": "{n} tests were tried"
first rule: first test
Among events, {split}.: With the condition, {split}.
Among non-events, {split}.: Without the condition, {split}.
"only the first rule warns on {first}, and only this one on {other}": "only the first test is positive on {first}, and only this one on {other}"
"The rule warned {share} of the time; a rule that always warns catches every episode.":
  "The test was positive {share} of the time; a test that is always positive catches every episode."
Precision depends on prevalence: PPV depends on prevalence
Precision against prevalence, on a log axis: PPV against prevalence, on a log axis
"With the same recall and false-positive rate, a rarer event means fewer right warnings. Filled marks were observed; open ones are rescaled.":
  "With the same sensitivity and specificity, a rarer condition means fewer true positives among the positive tests. Filled marks were observed; open ones are rescaled."
"A pass means that the journal agrees with its rows. Label quality, future performance and profit are not checked.":
  "A pass means that the journal agrees with its rows. The reference standard, the risk of bias and clinical benefit are not checked."
"Recall is the share of events that were found, and precision the share of warnings that were right.":
  "Sensitivity is the share of cases with the condition that tested positive, and PPV the share of positive tests that were right."
Each other rule against the first: Each other test against the first
# Findings.
"add the cases with no event and no warning, or waive this under ignore": "add the true negatives, or waive this under ignore"
"every counted case ({total}) is an event or a warning": "every counted case ({total}) has the condition or a positive test"
"fp and fn are swapped: fp is a warning with no event": "fp and fn are swapped: fp is a positive test without the condition"
"tp and tn are swapped: tp is an event with a warning": "tp and tn are swapped: tp is a positive test with the condition"
"in a case-control sample, the chosen share of events sets {names}": "in a case-control sample, the chosen share of cases with the condition sets {names}"
old warnings: old test results
"old warnings changed though the rule did not, so the rule may look ahead": "old test results changed though the test did not, so it may use later data"
"recall is quoted without precision, which is {true}": "sensitivity is quoted without PPV, which is {true}"
"{metric} is claimed without precision, which is {true}": "{metric} is claimed without PPV, which is {true}"
"say what counts as an event, so that someone else could label a case": "define the condition, so that someone else could label a case"
"say when the rule warns, or delete the definition": "say when the test is positive, or delete the definition"
"tell the reader how many of the warnings are right, too": "tell the reader how many of the positive tests are right, too"
the event: the reference result
the event's definition: the definition of the condition
"the event and the rule are both read from {name}": "the condition and the test are both read from {name}"
"the event's labels are inverted: yes was counted as no": "the condition's labels are inverted: yes was counted as no"
"the warning's labels are inverted: yes was counted as no": "the test's labels are inverted: yes was counted as no"
"the events are {held}, but for the first rule {usual}": "the condition is in {held}, but for the first test in {usual}"
the number of events: the number of cases with the condition
the number of warnings: the number of positive tests
"the warning of {rule}": "the result of {rule}"
"write the number of cases with no event and no warning, as digits, for example 9405": "write the number of true negatives, as digits, for example 9405"
"write the number of events that had a warning, as digits, for example 9405": "write the number of true positives, as digits, for example 9405"
"write the number of events that had no warning, as digits, for example 9405": "write the number of false negatives, as digits, for example 9405"
"write the number of warnings with no event, as digits, for example 9405": "write the number of false positives, as digits, for example 9405"
"{held} rows are events ({share}), against {usual} of the counted rows": "{held} rows have the condition ({share}), against {usual} of the counted rows"
"{held} rows are events with no known warning, against {errors} counted FN": "{held} rows have the condition and no test result, against {errors} counted FN"
"{held} rows are warnings ({share}), against {usual} of the counted rows": "{held} rows test positive ({share}), against {usual} of the counted rows"
"{held} rows are warnings with no known outcome, against {errors} counted FP": "{held} rows test positive and have no reference result, against {errors} counted FP"

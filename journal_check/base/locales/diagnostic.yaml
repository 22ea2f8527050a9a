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
"Precision is above the prevalence ({p}).": "PPV is above the prevalence ({p})."
"Precision equals the prevalence ({p}): a warning tells nothing.": "PPV equals the prevalence ({p}): a positive test tells nothing."
"Precision is below the prevalence ({p}): the warnings were right less often than the event happens anyway.":
  "PPV is below the prevalence ({p}): the condition was less common after a positive test than overall."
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

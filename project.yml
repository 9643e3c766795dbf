title: "spacy_propbank"
description: >
  Train, evaluate and package constituency trees with PropBank roles. docs/training.md describes
  each workflow. Set PROPBANK_DATA to fetch from a local folder instead of the network.

vars:
  config: "configs/default.cfg"
  # The run under training/ that `evaluate` and `package` use.
  run: "default"
  # The config that `teacher` trains.
  teacher: "configs/teacher.cfg"
  # "cpu", or a torch device such as "cuda".
  device: "cpu"
  # The LDC's folders for `paper`. Without them it uses the public sample.
  treebank: ""
  propbank: ""
  # The length of each of its runs, which suits the sample, and their number.
  paper_steps: 1200
  paper_seeds: 1

directories: ["assets", "corpus", "training", "metrics", "packages"]

workflows:
  train: [fetch, convert, fit]
  sample: [convert-sample, fit-sample, evaluate-sample]
  teacher:
    - fetch
    - convert
    - fetch-more
    - convert-masc
    - convert-craft
    - convert-headlines
    - convert-constructions
    - convert-examples
    - fit-teacher
  distil: [convert-examples, convert-text, fit-student, pack]
  paper: [fetch-wsj, convert-wsj, table-1]

commands:
  - name: fetch
    help: "Get the English Web Treebank and the frame files"
    script: ["python -m spacy propbank fetch ewt rolesets --output assets"]

  - name: convert
    help: "Join EWT's words, trees and roles"
    script: ["python -m spacy propbank prepare ewt assets corpus"]
    deps: [assets/propbank-release, assets/UD_English-EWT]
    outputs: [corpus/ewt-train.spacy, corpus/ewt-dev.spacy, corpus/ewt-test.spacy]

  - name: fit
    help: "Train, or go on with a run that was stopped"
    script:
      - "python -m spacy propbank train ${vars.config} --output training/${vars.run} --components.propbank_parser.device ${vars.device}"
    deps: ["${vars.config}", corpus/ewt-train.spacy, corpus/ewt-dev.spacy]
    outputs: ["training/${vars.run}/model-best"]

  - name: evaluate
    help: "Score a run on EWT test"
    script:
      - "python -m spacy propbank evaluate corpus/ewt-test.spacy --model training/${vars.run}/model-best --device ${vars.device} --output metrics/${vars.run}.json"
    deps: ["training/${vars.run}/model-best", corpus/ewt-test.spacy]

  - name: package
    help: "Build a run into a wheel that pip can install"
    script:
      - "python -m spacy package training/${vars.run}/model-best packages --name propbank_${vars.run} --build wheel --force"
    deps: ["training/${vars.run}/model-best"]

  - name: convert-sample
    help: "Convert the sample corpus"
    script:
      - "python -m spacy propbank convert assets/sample/train.conll --coverage all --output corpus/sample-train.spacy"
      - "python -m spacy propbank convert assets/sample/dev.conll --coverage all --output corpus/sample-dev.spacy"
    deps: [assets/sample/train.conll, assets/sample/dev.conll]
    outputs: [corpus/sample-train.spacy, corpus/sample-dev.spacy]

  - name: fit-sample
    help: "Train on the sample corpus, with no network"
    script: ["python -m spacy propbank train configs/sample.cfg --output training/sample"]
    deps: [configs/sample.cfg, corpus/sample-train.spacy, corpus/sample-dev.spacy]
    outputs: [training/sample/model-best]

  - name: evaluate-sample
    help: "Score that model"
    script:
      - "python -m spacy propbank evaluate corpus/sample-dev.spacy --model training/sample/model-best --output metrics/sample.json"

  - name: fetch-more
    help: "Get MASC, CRAFT, what the frame files' examples must not quote, and text without annotation"
    script: ["python -m spacy propbank fetch masc craft frames text --output assets"]

  - name: convert-masc
    help: "Convert MASC's trees and roles"
    script: ["python -m spacy propbank prepare masc assets corpus"]
    deps: [assets/propbank-release, assets/UD_English-EWT, assets/masc, assets/masc-raw]
    outputs: [corpus/masc-roles-train.spacy, corpus/masc-trees-train.spacy, corpus/masc-dev.spacy]

  - name: convert-craft
    help: "Convert CRAFT's trees"
    script: ["python -m spacy propbank prepare craft assets corpus"]
    deps: [assets/CRAFT]
    outputs: [corpus/craft-train.spacy, corpus/craft-dev.spacy]

  - name: convert-headlines
    help: "Rewrite some of EWT's training sentences as headlines"
    script: ["python -m spacy propbank prepare headlines assets corpus"]
    deps: [assets/propbank-release, assets/UD_English-EWT]
    outputs: [corpus/headlines-train.spacy]

  - name: convert-constructions
    help: "Make examples of rare constructions from EWT's sentences"
    script: ["python -m spacy propbank prepare constructions assets corpus"]
    deps: [assets/propbank-release, assets/UD_English-EWT]
    outputs: [corpus/constructions-train.spacy, corpus/constructions-dev.spacy]

  - name: convert-examples
    help: "Convert the frame files' examples"
    script: ["python -m spacy propbank prepare frames assets corpus"]
    deps:
      - assets/propbank-frames
      - assets/propbank-release
      - assets/UD_English-EWT
      - assets/masc
      - assets/nltk_data/corpora/treebank
    outputs: [corpus/frames-train.spacy]

  - name: fit-teacher
    help: "Train the teacher"
    script:
      - "python -m spacy propbank train ${vars.teacher} --output training/teacher --components.propbank_parser.device ${vars.device}"
    deps:
      - "${vars.teacher}"
      - corpus/ewt-train.spacy
      - corpus/masc-roles-train.spacy
      - corpus/masc-trees-train.spacy
      - corpus/craft-train.spacy
      - corpus/headlines-train.spacy
      - corpus/constructions-train.spacy
      - corpus/frames-train.spacy
    outputs: [training/teacher/model-best]

  - name: convert-text
    help: "Write plain text into corpus/text, where you can add your own"
    script: ["python -m spacy propbank prepare text assets corpus"]
    deps:
      - assets/nltk_data/corpora/state_union
      - assets/nltk_data/corpora/inaugural
      - assets/nltk_data/corpora/gutenberg
      - assets/nltk_data/corpora/europarl_raw

  - name: fit-student
    help: "Train configs/distil.cfg"
    script:
      - "python -m spacy propbank train configs/distil.cfg --output training/student --components.propbank_parser.device ${vars.device}"
    deps: [configs/distil.cfg, training/teacher/model-best, corpus/text]
    outputs: [training/student/model-best]

  - name: pack
    help: "Write the student in small integers, as spacy_propbank/model/ holds it"
    script: ["python -m spacy propbank pack training/student/model-best packages/weights.safetensors"]

  - name: fetch-wsj
    help: "Get the public sample of the Penn Treebank and PropBank I"
    script: ["python -m spacy propbank fetch wsj-sample --output assets"]

  - name: convert-wsj
    help: "Convert the LDC's folders, or else the sample"
    script:
      - "python -m spacy propbank prepare wsj assets corpus --treebank '${vars.treebank}' --propbank '${vars.propbank}'"

  - name: table-1
    help: "Train the paper's model with and without roles, and print Table 1"
    script:
      - "python -m spacy propbank paper configs/paper.cfg corpus --output training/paper --steps ${vars.paper_steps} --seeds ${vars.paper_seeds}"

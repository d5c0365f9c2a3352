# `dvc repro` runs every track, and `dvc repro classifier` or the like runs one.
# One graph serves every variant: params.yaml chooses, and a stage that has nothing to do writes a marker.
# A stage depends on its fingerprint, a hash of the library files that it imports, and not on src/.
# `joblingua init --tracks` leaves out what is marked for another track.
stages:
  prepare:
    desc: Check the params, and fingerprint each stage's code
    cmd: python stages/prepare.py
    always_changed: true
    outs:
      - data/fingerprints

  prepare_classifier:  # track: classifier
    desc: Check the classifier's encoder and files, and hash them
    cmd: python stages/prepare.py classifier
    always_changed: true
    deps:
      - data/fingerprints
    outs:
      - data/sources/classifier

  prepare_translator:  # track: translator
    desc: Check the translator's tables and pretrained models, and hash those
    cmd: python stages/prepare.py translator
    always_changed: true
    deps:
      - data/fingerprints
    outs:
      - data/sources/translator

  prepare_writer:  # track: writer
    desc: Check the writer's pretrained models
    cmd: python stages/prepare.py writer
    always_changed: true
    deps:
      - data/fingerprints
    outs:
      - data/sources/writer

  prepare_reader:  # track: reader
    desc: Check the reader's encoder, taxonomies and lists, and hash them
    cmd: python stages/prepare.py reader
    always_changed: true
    deps:
      - data/fingerprints
    outs:
      - data/sources/reader

  ingest:
    desc: Every table of the data set in one format
    cmd: python stages/ingest.py
    deps:
      - stages/ingest.py
      - data/fingerprints/ingest
      - data/raw/${dataset}
    params:
      - dataset
    outs:
      - data/ingested/benefits
      - data/ingested/places
      - data/ingested/ads
      - data/ingested/generic
      - data/ingested/domain
      - data/ingested/terms
      - data/ingested/glossary
      - data/ingested/translations
      - data/ingested/occupations
      - data/ingested/zones
      - data/ingested/skills

  clean_ads:  # track: classifier
    desc: Strip, mask, truecase, segment, deduplicate and split the ads
    cmd: python stages/clean_ads.py
    deps:
      - stages/clean_ads.py
      - data/fingerprints/clean_ads
      - data/ingested/ads
    params:
      - translator.spacy_pipelines  # track: translator
      - classifier.foreign_training_share
    outs:
      - data/clean/ads

  train_classifier:  # track: classifier
    desc: The German job-field classifier, which also judges the translators
    cmd: python stages/train_classifier.py
    deps:
      - stages/train_classifier.py
      - data/fingerprints/train_classifier
      - data/sources/classifier/own
      - data/clean/ads
    params:
      - dataset
      - seed
      - classifier
    outs:
      - models/classifier

  train_multilingual:  # track: classifier
    desc: The classifier that reads every language, if classifier.kind asks for it, and its dev and test ads
    cmd: python stages/train_multilingual.py
    deps:
      - stages/train_multilingual.py
      - data/fingerprints/train_multilingual
      - data/sources/classifier/multilingual
      - data/clean/ads
    params:
      - dataset
      - seed
      - classifier
      - baselines.stand_in_sources
    outs:
      - models/multilingual
      - data/scored/multilingual

  score_classifier:  # track: classifier
    desc: F1 on the dev and test ads that the classifier reads without a translator
    cmd: python stages/score_classifier.py
    deps:
      - stages/score_classifier.py
      - data/fingerprints/score_classifier
      - data/clean/ads
      - models/classifier
      - data/scored/multilingual
    params:
      - seed
      - baselines.stand_in_sources
    outs:
      - data/scored/classifier
      - metrics/classifier/details.json: {cache: false}
      - metrics/classifier/intervals.json: {cache: false}
      - metrics/classifier/plots: {cache: false}
    metrics:
      - metrics/classifier.json: {cache: false}

  classifier:  # track: classifier
    desc: The track's target. The classifier, and the card of models/release
    cmd: python stages/classifier_card.py
    deps:
      - stages/classifier_card.py
      - data/fingerprints/classifier_card
      - data/clean/ads
      - models/classifier
      - models/multilingual
      - metrics/classifier.json
      - metrics/classifier/intervals.json
    params:
      - dataset
      - seed
      - classifier
    outs:
      - models/release/classifier
      - models/release/MODEL_CARD.md

  look_up_ads:  # track: translator
    desc: Each dev and test sentence's language, and the title memory's labels
    cmd: python stages/look_up_ads.py
    deps:
      - stages/look_up_ads.py
      - data/fingerprints/look_up_ads
      - data/clean/ads
    params:
      - translator.languages
    outs:
      - data/looked_up/languages
      - data/looked_up/titles

  score_baselines:  # track: translator
    desc: The floor, the ceiling and outside translations
    cmd: python stages/score_baselines.py
    deps:
      - stages/score_baselines.py
      - data/fingerprints/score_baselines
      - data/clean/ads
      - data/ingested/translations
      - models/classifier
    params:
      - translator.languages
    outs:
      - data/scored/baselines

  score_embeddings:  # track: translator
    desc: A classifier that needs no translation
    cmd: python stages/score_embeddings.py
    deps:
      - stages/score_embeddings.py
      - data/fingerprints/score_embeddings
      - data/clean/ads
    params:
      - baselines.embedding_model
      - translator.languages
    outs:
      - data/scored/embeddings

  study_preprocessing:  # track: translator
    desc: What each pre-processing step costs the classifier
    cmd: python stages/study_preprocessing.py
    deps:
      - stages/study_preprocessing.py
      - data/fingerprints/study_preprocessing
      - data/clean/ads
      - data/ingested/translations
      - models/classifier
    params:
      - baselines.preprocessing_study
      - translator.languages
    outs:
      - data/scored/preprocessing

  clean_corpora:  # track: translator
    desc: Align, filter and truecase the parallel text
    cmd: python stages/clean_corpora.py
    deps:
      - stages/clean_corpora.py
      - data/fingerprints/clean_corpora
      - data/clean/ads
      - data/ingested/generic
      - data/ingested/domain
      - data/ingested/terms
    params:
      - translator.languages
      - translator.spacy_pipelines
    outs:
      - data/clean/generic
      - data/clean/domain
      - data/clean/terms
      - models/translator/truecasers

  learn_bpe:  # track: translator
    desc: Joint BPE and the vocabulary
    cmd: python stages/learn_bpe.py
    deps:
      - stages/learn_bpe.py
      - data/fingerprints/learn_bpe
      - data/clean/generic
      - data/clean/domain
      - data/clean/terms
      - data/sources/translator/pretrained
    params:
      - translator.languages
      - scales.${scale}.translator.bpe
      - translator.engine
    outs:
      - models/translator/bpe

  train_base:  # track: translator
    desc: What every variant starts from, a multilingual Sockeye model or pretrained ones
    cmd: python stages/train_base.py
    deps:
      - stages/train_base.py
      - data/fingerprints/train_base
      - data/clean/generic
      - models/translator/bpe
      - data/sources/translator/pretrained
    params:
      - seed
      - scales.${scale}.translator.architecture
      - scales.${scale}.translator.base
      - translator.languages
      - scales.${scale}.translator.processes
      - scales.${scale}.translator.pretrained.model
      - scales.${scale}.translator.pretrained.reverse_model
    outs:
      - models/translator/base

  adapt:  # track: translator
    desc: The first round of adaptation
    cmd: python stages/adapt.py
    deps:
      - stages/adapt.py
      - data/fingerprints/adapt
      - data/clean/generic
      - data/clean/domain
      - data/clean/terms
      - models/translator/bpe
      - models/translator/base
    params:
      - seed
      - translator.concatenate
      - translator.oversampling
      - translator.train_on_terms
      - translator.adaptation
      - translator.generic_ratio
      - scales.${scale}.translator.adapt
      - translator.engine
      - scales.${scale}.translator.processes
      - scales.${scale}.translator.pretrained.adapt
    outs:
      - models/translator/adapted

  export_teacher:  # track: translator
    desc: The model that makes synthetic data
    cmd: python stages/export_teacher.py
    deps:
      - stages/export_teacher.py
      - data/fingerprints/export_teacher
      - models/translator/bpe
      - models/translator/truecasers
      - models/translator/base
      - models/translator/adapted
      - data/clean/ads
      - data/clean/generic
    params:
      - dataset
      - translator.languages
      - translator.concatenate
      - scales.${scale}.translator.decoding
      - translator.synthetic
      - translator.engine
      - scales.${scale}.translator.pretrained.decoding
    outs:
      - models/translator/teacher

  improve_teacher:  # track: translator
    desc: Further rounds of back-translation
    cmd: python stages/improve_teacher.py
    deps:
      - stages/improve_teacher.py
      - data/fingerprints/improve_teacher
      - data/clean/ads
      - data/clean/generic
      - data/clean/domain
      - data/clean/terms
      - models/translator/bpe
      - models/translator/truecasers
      - models/translator/base
      - models/translator/teacher
    params:
      - seed
      - translator.concatenate
      - translator.oversampling
      - translator.train_on_terms
      - dataset
      - translator.languages
      - translator.rounds
      - translator.synthetic
      - translator.readaptation
      - translator.generic_share
      - scales.${scale}.translator.adapt
      - scales.${scale}.translator.decoding
      - scales.${scale}.translator.synthetic_segments
      - translator.engine
      - scales.${scale}.translator.processes
      - scales.${scale}.translator.pretrained.adapt
      - scales.${scale}.translator.pretrained.decoding
    outs:
      - models/translator/better_teacher

  back_translate:  # track: translator
    desc: German ads into the other languages
    cmd: python stages/back_translate.py
    deps:
      - stages/back_translate.py
      - data/fingerprints/back_translate
      - data/clean/ads
      - data/clean/domain
      - models/translator/teacher
      - models/translator/better_teacher
    params:
      - seed
      - scales.${scale}.translator.synthetic_segments
    outs:
      - data/synthetic/back_raw

  forward_translate:  # track: translator
    desc: The other ads into German
    cmd: python stages/forward_translate.py
    deps:
      - stages/forward_translate.py
      - data/fingerprints/forward_translate
      - data/clean/ads
      - data/clean/domain
      - models/translator/teacher
      - models/translator/better_teacher
    params:
      - seed
      - translator.synthetic
      - scales.${scale}.translator.synthetic_segments
    outs:
      - data/synthetic/forward_raw

  filter_synthetic:  # track: translator
    desc: Drop copies, wrong languages and runaway lengths
    cmd: python stages/filter_synthetic.py
    deps:
      - stages/filter_synthetic.py
      - data/fingerprints/filter_synthetic
      - data/clean/ads
      - models/translator/truecasers
      - data/synthetic/back_raw
      - data/synthetic/forward_raw
    outs:
      - data/synthetic/back
      - data/synthetic/forward

  readapt:  # track: translator
    desc: The last round, from the base model and into German only
    cmd: python stages/readapt.py
    deps:
      - stages/readapt.py
      - data/fingerprints/readapt
      - data/clean/generic
      - data/clean/domain
      - data/clean/terms
      - models/translator/bpe
      - models/translator/base
      - data/synthetic/back
      - data/synthetic/forward
    params:
      - seed
      - translator.concatenate
      - translator.oversampling
      - translator.train_on_terms
      - translator.readaptation
      - translator.generic_share
      - scales.${scale}.translator.readapt
      - translator.engine
      - scales.${scale}.translator.processes
      - scales.${scale}.translator.pretrained.adapt
    outs:
      - models/translator/readapted

  export:  # track: translator
    desc: The variant's model in CTranslate2's format
    cmd: python stages/export.py
    deps:
      - stages/export.py
      - data/fingerprints/export
      - models/translator/bpe
      - models/translator/truecasers
      - models/translator/base
      - models/translator/adapted
      - models/translator/readapted
      - data/clean/ads
      - data/clean/generic
      - data/clean/domain
      - data/clean/terms
    params:
      - dataset
      - translator.languages
      - translator.concatenate
      - scales.${scale}.translator.decoding
      - translator.engine
      - scales.${scale}.translator.pretrained.decoding
      - translator.swiss_spelling
      - translator.title_memory
    outs:
      - models/translator/export

  translate_ads:  # track: translator
    desc: The dev and test ads in German
    cmd: python stages/translate_ads.py
    deps:
      - stages/translate_ads.py
      - data/fingerprints/translate_ads
      - data/clean/ads
      - data/looked_up/languages
      - models/translator/base
      - models/translator/adapted
      - models/translator/readapted
      - models/translator/export
      - data/ingested/glossary
      - data/ingested/terms
    params:
      - translator.glossary
      - translator.terms_in_glossary
      - translator.languages
    outs:
      - data/translated/ads
      - metrics/translator/facts.json: {cache: false}

  score_terms:  # track: translator
    desc: Term accuracy with and without enforcement
    cmd: python stages/score_terms.py
    deps:
      - stages/score_terms.py
      - data/fingerprints/score_terms
      - data/clean/ads
      - models/translator/base
      - models/translator/adapted
      - models/translator/readapted
      - models/translator/export
      - data/ingested/glossary
      - data/ingested/terms
    params:
      - translator.terms_in_glossary
      - scales.${scale}.translator.term_segments
    outs:
      - metrics/translator/terms.json: {cache: false}

  score_translator:  # track: translator
    desc: F1, BLEU and chrF
    cmd: python stages/score_translator.py
    deps:
      - stages/score_translator.py
      - data/fingerprints/score_translator
      - data/clean/ads
      - data/looked_up/titles
      - models/translator/base
      - models/translator/adapted
      - models/translator/readapted
      - models/translator/export
      - data/ingested/translations
      - data/translated/ads
      - models/classifier
      - data/scored/baselines
      - data/scored/embeddings
      - data/scored/preprocessing
      - metrics/translator/facts.json
    params:
      - seed
      - translator.title_memory
      - baselines.stand_in_sources
      - translator.languages
    outs:
      - data/scored/translator
      - models/calibration
      - metrics/translator/details.json: {cache: false}
      - metrics/translator/training.json: {cache: false}
      - metrics/translator/intervals.json: {cache: false}
      - metrics/translator/plots: {cache: false}
    metrics:
      - metrics/translator.json: {cache: false}

  translator:  # track: translator
    desc: The track's target. The exported model, with its card and its calibration
    cmd: python stages/translator_card.py
    deps:
      - stages/translator_card.py
      - data/fingerprints/translator_card
      - data/clean/ads
      - data/clean/generic
      - data/clean/domain
      - data/clean/terms
      - data/synthetic/back
      - data/synthetic/forward
      - models/translator/export
      - metrics/translator.json
      - metrics/translator/intervals.json
      - metrics/translator/terms.json
      - models/calibration
      - models/release/classifier
    params:
      - dataset
      - scale
      - seed
      - translator
      - classifier.command
      - classifier.function
      - scales.${scale}.translator
    outs:
      - models/release/translator
      - models/release/calibration

  writer_mine:  # track: writer
    desc: Benefit lines from whole ads, if writer.mine_ads
    cmd: python stages/writer_mine.py
    deps:
      - stages/writer_mine.py
      - data/fingerprints/writer_mine
      - data/ingested/ads
      - data/ingested/places
      - data/sources/writer
    params:
      - writer.mine_ads
    outs:
      - data/mined

  writer_clean:  # track: writer
    desc: Repair amounts, and drop lines that fail the paper's metrics
    cmd: python stages/writer_clean.py
    deps:
      - stages/writer_clean.py
      - data/fingerprints/writer_clean
      - data/ingested/benefits
      - data/mined
    outs:
      - data/clean/benefits

  writer_split:  # track: writer
    desc: 60/20/20 with a seed for each dev and test line, and probes with unseen places
    cmd: python stages/writer_split.py
    deps:
      - stages/writer_split.py
      - data/fingerprints/writer_split
      - data/clean/benefits
      - data/ingested/places
    params:
      - scales.${scale}.writer.unseen_places
    outs:
      - data/split/benefits
      - data/split/places

  writer_templates:  # track: writer
    desc: The template baseline
    cmd: python stages/writer_templates.py
    deps:
      - stages/writer_templates.py
      - data/fingerprints/writer_templates
      - data/split/benefits
      - data/split/places
    outs:
      - models/writer/templates
      - data/generated/templates

  writer_select:  # track: writer
    desc: Lets `translated` and `synthetic` share one translation run
    cmd: python stages/writer_select.py
    deps:
      - stages/writer_select.py
      - data/fingerprints/writer_select
      - data/split/benefits
    params:
      - writer.training_set
    outs:
      - data/split/to_translate

  writer_translate:  # track: writer
    desc: The translated training set
    cmd: python stages/writer_translate.py
    deps:
      - stages/writer_translate.py
      - data/fingerprints/writer_translate
      - data/split/to_translate
    params:
      - scales.${scale}.writer.translation_models
    outs:
      - data/synthetic/benefits_translated

  writer_synthesise:  # track: writer
    desc: The synthetic training set
    cmd: python stages/writer_synthesise.py
    deps:
      - stages/writer_synthesise.py
      - data/fingerprints/writer_synthesise
      - data/split/benefits
      - data/synthetic/benefits_translated
    params:
      - seed
      - writer.training_set
      - writer.synthetic_draw
    outs:
      - data/synthetic/benefits_numbers

  writer_train:  # track: writer
    desc: The paper's model
    cmd: python stages/writer_train.py
    deps:
      - stages/writer_train.py
      - data/fingerprints/writer_train
      - data/split/benefits
      - data/synthetic/benefits_translated
      - data/synthetic/benefits_numbers
      - data/ingested/places
    params:
      - seed
      - writer.input_format
      - writer.prompt_language
      - writer.section
      - writer.top_k
      - scales.${scale}.writer.paper
    outs:
      - models/writer/paper

  writer_generate:  # track: writer
    desc: Its lines for dev and test
    cmd: python stages/writer_generate.py
    deps:
      - stages/writer_generate.py
      - data/fingerprints/writer_generate
      - models/writer/paper
      - data/split/benefits
      - data/split/places
    params:
      - writer.top_k
    outs:
      - data/generated/model

  writer_train_slots:  # track: writer
    desc: The slot model, which never spells a value
    cmd: python stages/writer_train_slots.py
    deps:
      - stages/writer_train_slots.py
      - data/fingerprints/writer_train_slots
      - data/split/benefits
    params:
      - seed
      - writer.top_k
      - scales.${scale}.writer.slots
    outs:
      - models/writer/slots

  writer_sample_slots:  # track: writer
    desc: Its lines for dev and test, and candidates for the book
    cmd: python stages/writer_sample_slots.py
    deps:
      - stages/writer_sample_slots.py
      - data/fingerprints/writer_sample_slots
      - models/writer/slots
      - data/split/benefits
      - data/split/places
    params:
      - seed
      - writer.top_k
      - scales.${scale}.writer.samples_per_phrase
    outs:
      - data/generated/slot_model
      - data/generated/phrases

  writer_book:  # track: writer
    desc: Vet the candidates into a phrase book, and write dev and test from it
    cmd: python stages/writer_book.py
    deps:
      - stages/writer_book.py
      - data/fingerprints/writer_book
      - data/generated/phrases
      - data/split/benefits
      - data/split/places
    params:
      - writer.min_phrases
    outs:
      - models/writer/book
      - data/generated/trained_book
      - data/generated/bundled_book

  writer_score:  # track: writer
    desc: The paper's Table 2 for every writer
    cmd: python stages/writer_score.py
    deps:
      - stages/writer_score.py
      - data/fingerprints/writer_score
      - data/clean/benefits
      - data/split/benefits
      - data/synthetic/benefits_translated
      - data/synthetic/benefits_numbers
      - models/writer/paper
      - models/writer/slots
      - models/writer/book
      - data/generated/templates
      - data/generated/model
      - data/generated/slot_model
      - data/generated/trained_book
      - data/generated/bundled_book
    params:
      - seed
    outs:
      - data/scored/writer
      - metrics/writer/details.json: {cache: false}
      - metrics/writer/intervals.json: {cache: false}
      - metrics/writer/plots: {cache: false}
    metrics:
      - metrics/writer.json: {cache: false}

  writer:  # track: writer
    desc: The track's target. The trained phrase book, with its card
    cmd: python stages/writer_card.py
    deps:
      - stages/writer_card.py
      - data/fingerprints/writer_card
      - data/clean/benefits
      - models/writer/slots
      - models/writer/book
      - metrics/writer.json
      - metrics/writer/intervals.json
    params:
      - dataset
      - scale
      - seed
      - writer.mine_ads
      - writer.top_k
      - writer.min_phrases
      - scales.${scale}.writer.slots
      - scales.${scale}.writer.samples_per_phrase
    outs:
      - models/release/writer

  fit_zones:  # track: reader
    desc: The model that tells tasks and requirements from company, benefits and contact
    cmd: python stages/fit_zones.py
    deps:
      - stages/fit_zones.py
      - data/fingerprints/fit_zones
      - data/ingested/zones
    params:
      - seed
      - reader.start
    outs:
      - models/reader/zones

  fit_coder:  # track: reader
    desc: The occupation coder's weights and calibration
    cmd: python stages/fit_coder.py
    deps:
      - stages/fit_coder.py
      - data/fingerprints/fit_coder
      - data/sources/reader/coder
      - data/ingested/occupations
      - models/reader/zones
    params:
      - seed
      - reader.start
      - reader.encoder
      - reader.taxonomy
      - reader.titles
    outs:
      - models/reader/coder

  fit_skills:  # track: reader
    desc: The weights that rank skills and give their confidence
    cmd: python stages/fit_skills.py
    deps:
      - stages/fit_skills.py
      - data/fingerprints/fit_skills
      - data/sources/reader/skills
      - data/ingested/skills
    params:
      - reader.start
      - reader.encoder
      - reader.skill_taxonomy
      - reader.skill_list
    outs:
      - models/reader/skills

  score_reader:  # track: reader
    desc: The three models beside the built-in ones, on dev and test
    cmd: python stages/score_reader.py
    deps:
      - stages/score_reader.py
      - data/fingerprints/score_reader
      - data/sources/reader
      - data/ingested/occupations
      - data/ingested/zones
      - data/ingested/skills
      - models/reader/zones
      - models/reader/coder
      - models/reader/skills
    params:
      - seed
      - reader
    outs:
      - data/scored/reader
      - metrics/reader/intervals.json: {cache: false}
    metrics:
      - metrics/reader.json: {cache: false}

  reader:  # track: reader
    desc: The track's target. The three models, with their card
    cmd: python stages/reader_card.py
    deps:
      - stages/reader_card.py
      - data/fingerprints/reader_card
      - models/reader/zones
      - models/reader/coder
      - models/reader/skills
      - metrics/reader.json
      - metrics/reader/intervals.json
    params:
      - dataset
      - seed
      - reader
    outs:
      - models/release/reader

plots:
  - Writer loss:  # track: writer
      x: updates
      y: {metrics/writer/plots/model.csv: loss, metrics/writer/plots/slot_model.csv: loss}
  - Writer dev accuracy:  # track: writer
      x: updates
      y: {metrics/writer/plots/model.csv: dev_accuracy, metrics/writer/plots/slot_model.csv: dev_accuracy}
  - Translator training perplexity:  # track: translator
      x: updates
      y: {metrics/translator/plots/curve.json: train_perplexity}
  - Translator generic perplexity:  # track: translator
      x: updates
      y: {metrics/translator/plots/curve.json: generic_perplexity}
  - Job fields of translations on dev:  # track: translator
      template: confusion
      x: predicted
      y: {metrics/translator/plots/dev.csv: field}
  - Job fields of translations on test:  # track: translator
      template: confusion
      x: predicted
      y: {metrics/translator/plots/test.csv: field}
  - Job fields on dev:  # track: classifier
      template: confusion
      x: predicted
      y: {metrics/classifier/plots/dev.csv: field}
  - Job fields on test:  # track: classifier
      template: confusion
      x: predicted
      y: {metrics/classifier/plots/test.csv: field}

# Try a value with: dvc exp run -S KEY=VALUE
dataset: sample  # a folder under data/raw/
scale: quick     # how much the networks train: quick (minutes), cpu (real data), gpu (the papers' sizes)
seed: 1          # of training and sampling; dev and test do not depend on it

classifier:
  kind: german               # multilingual: read each ad as it is. german: read German only, behind a translator
  encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2  # multilingual: a hub name or a folder
  taxonomy: null             # multilingual: esco, or a folder of ESCO's CSV files, beside the built-in job titles
  titles: null               # multilingual: your own table of titles and ISCO codes
  foreign_training_share: 1  # of the labelled ads that are not in German and were drawn for training
  # Your own German classifier, in place of the one that the pipeline trains:
  command: null              # such as [python, classify.py]
  function: null             # such as my_package.fields:predict
  files: []                  # that it reads, such as its weights; a change to one scores again

reader:
  start: built_in            # built_in: adapt the weights that ship. zero: from nothing, for thousands of ads
  encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2  # a hub name or a folder
  taxonomy: null             # the coder's: esco, or a folder of ESCO's CSV files
  titles: null               # your own table of titles and ISCO codes
  skill_taxonomy: null       # link skills to ESCO, in place of the built-in list: esco, or a folder
  skill_list: null           # your own table of skills and aliases

translator:
  engine: sockeye            # sockeye: from nothing. pretrained: from the scale's pretrained.model. none: no model
  languages: [en, fr, it]    # into German; ads in the others are left out of this track
  spacy_pipelines: {}        # truecase by part of speech, such as {de: de_core_news_sm}
  adaptation: mixed          # none. finetune: on domain and terms. mixed: with generic text. ewc: with a penalty
  concatenate: true          # join two consecutive segments by <seg>, in adaptation and in translation
  oversampling: 3            # times that the domain text is repeated, except for finetune
  train_on_terms: true       # the terms table as training pairs
  generic_ratio: 1.0         # first round, mixed: generic pairs for each in-domain pair
  synthetic: none            # none. back: adapt again on back-translated German ads. back_forward: on the others too
  readaptation: mixed        # the rounds on synthetic data: mixed, ewc
  generic_share: 0.5         # those rounds, mixed: of the generic corpus, taken as twice the in-domain pairs at most
  rounds: 1                  # each starts from the base model, on what the round before translated
  glossary: none             # how its terms are enforced: none, placeholders, constrained
  terms_in_glossary: false   # enforce the terms table too
  swiss_spelling: false      # ss for ß in translations
  title_memory: true         # the German classifier reads a known title's German label, not its translation

baselines:
  stand_in_sources: [esco, profiles]  # ads of these sources are no real ones; they train, but stay out of real_ads_f1
  preprocessing_study: false # translator: also classify German text with names masked, digits zeroed, and so on
  embedding_model: null      # translator: a sentence encoder for a baseline that does not translate

writer:
  input_format: B            # A: <NAME> value. B: NAME = value. C: <NAME> value </NAME>
  prompt_language: english   # english, or target: the prefix and the categories in the line's language
  section: all               # what the paper's model trains and is scored on: all, salary, hours, contract, location
  training_set: original     # original, translated, synthetic; each includes the one before
  synthetic_draw: uniform    # uniform (the paper's), or observed: numbers taken from other training lines
  mine_ads: false            # also train on lines mined from the ads; without a benefits table they are scored too
  top_k: 10                  # pieces that each sampling step chooses among
  min_phrases: 3             # a shape with fewer vetted phrases stays with the bundled book

scales:
  quick:                         # the keys of every scale are explained here
    writer:
      paper:                     # the paper's model, which spells whole lines
        model: google/flan-t5-small  # T5 or mT5: a hub name or a folder
        vocabulary: {cut: true, new_word_count: 3}  # drop unused pieces; add words that occur so often (null: none)
        epochs: 3
        epoch_lines: 384         # so that every training set gets the same updates; null is one pass
        dev_lines: 64            # that choose the epoch; null is all
        batch_size: 16
        learning_rate: 0.01      # Adafactor's, relative to each weight matrix's size
        linear_decay: true
        dropout: 0.0
      slots:                     # the slot model, whose samples make the phrase book
        model: google/flan-t5-small
        vocabulary: {cut: true, new_word_count: 2}
        epochs: 3
        epoch_lines: 384
        dev_lines: 64
        batch_size: 16
        learning_rate: 0.01
        linear_decay: true
        dropout: 0.0
      translation_models: {nl_en: google/flan-t5-base, en_nl: null}  # Marian or T5, for training_set; null skips
      unseen_places: 20          # names from the places table that are tried for dev, and as many for test
      samples_per_phrase: 3      # candidates for the book, for each training phrase
    translator:
      processes: 1               # above 1, training runs through torchrun: one process for each GPU
      pretrained:                # for that engine. The keys from bpe to decoding are for Sockeye
        model: Helsinki-NLP/opus-mt-{language}-de  # a hub name or a folder, or one each: {en: A, fr: B}
        reverse_model: Helsinki-NLP/opus-mt-de-{language}  # out of German, for back-translation; or null
        adapt:                   # every round; as Sockeye's adapt below, with a rate that decays linearly
          updates: 30
          minutes: null
          epochs: null
          batch_tokens: 512
          learning_rate: 0.0001
          warmup: 5
          dropout: 0
          checkpoint_interval: 15
          from_german_share: 0
          ewc_weight: 100
          fisher_examples: 20
        decoding: {beam: 1, no_repeat: 0, int8: true}
      bpe: {merges: 3000}        # one model for all languages
      architecture:
        encoder_layers: 2
        decoder_layers: 1
        width: 96
        feed_forward: 256
        heads: 4
        max_tokens: 63           # a longer training pair is dropped and counted; a longer input is split
      base:                      # on the generic table. Keys without a note are Sockeye's own
        updates: 400
        minutes: null            # also end after this time; the result then depends on the machine's speed
        batch_tokens: 512
        learning_rate: 0.005
        schedule: linear-decay   # or plateau-reduce, with early stopping (the thesis's)
        warmup: 60
        dropout: 0
        label_smoothing: 0
        checkpoint_interval: 200
        from_german_share: 0.3   # of pairs that also train out of German; back-translation needs some
      adapt:                     # the first round, and all rounds on synthetic data but the last
        updates: 1200
        minutes: null
        batch_tokens: 512
        learning_rate: 0.005
        schedule: linear-decay
        warmup: 60
        dropout: 0
        label_smoothing: 0
        checkpoint_interval: 300
        from_german_share: 0.3
        epochs: null             # stop after so many passes; null gives every method the same updates
        ewc_weight: 100          # the penalty is ewc_weight / 2 × Σ F (θ − θ₀)²
        fisher_examples: 100     # generic pairs that estimate F
      readapt:                   # the last round on synthetic data
        updates: 1200
        minutes: null
        batch_tokens: 512
        learning_rate: 0.005
        schedule: linear-decay
        warmup: 60
        dropout: 0
        label_smoothing: 0
        checkpoint_interval: 300
        from_german_share: 0
        epochs: null
        ewc_weight: 100
        fisher_examples: 100
      decoding: {beam: 2, no_repeat: 0, int8: false}  # no_repeat: no run of so many tokens twice (0: off)
                                                      # int8: only if it costs under 0.5 chrF on dev
      synthetic_segments: 300    # the most that are translated in each direction
      term_segments: 40          # the most of dev, and of test, on which term accuracy is measured
  cpu:
    writer:
      paper:
        model: google/flan-t5-small
        vocabulary: {cut: true, new_word_count: 4}
        epochs: 4
        epoch_lines: 1280
        dev_lines: 160
        batch_size: 16
        learning_rate: 0.01
        linear_decay: true
        dropout: 0.0
      slots:
        model: google/flan-t5-small
        vocabulary: {cut: true, new_word_count: 2}
        epochs: 4
        epoch_lines: 1536
        dev_lines: 160
        batch_size: 16
        learning_rate: 0.01
        linear_decay: true
        dropout: 0.0
      translation_models: {nl_en: google/flan-t5-base, en_nl: null}
      unseen_places: 100
      samples_per_phrase: 6
    translator:
      processes: 1
      pretrained:
        model: Helsinki-NLP/opus-mt-{language}-de
        reverse_model: Helsinki-NLP/opus-mt-de-{language}
        adapt:
          updates: 1000
          minutes: null
          epochs: null
          batch_tokens: 768
          learning_rate: 0.0001
          warmup: 50
          dropout: 0
          checkpoint_interval: 250
          from_german_share: 0
          ewc_weight: 100
          fisher_examples: 200
        decoding: {beam: 2, no_repeat: 0, int8: true}
      bpe: {merges: 8000}
      architecture:
        encoder_layers: 3
        decoder_layers: 2
        width: 192
        feed_forward: 768
        heads: 4
        max_tokens: 95
      base:
        updates: 8000
        minutes: null
        batch_tokens: 1536
        learning_rate: 0.0015
        schedule: linear-decay
        warmup: 600
        dropout: 0
        label_smoothing: 0
        checkpoint_interval: 500
        from_german_share: 0.5
      adapt:
        updates: 800
        minutes: null
        batch_tokens: 1536
        learning_rate: 0.001
        schedule: linear-decay
        warmup: 50
        dropout: 0
        label_smoothing: 0
        checkpoint_interval: 200
        from_german_share: 0.5
        epochs: null
        ewc_weight: 10
        fisher_examples: 1000
      readapt:
        updates: 800
        minutes: null
        batch_tokens: 1536
        learning_rate: 0.001
        schedule: linear-decay
        warmup: 50
        dropout: 0
        label_smoothing: 0
        checkpoint_interval: 200
        from_german_share: 0
        epochs: null
        ewc_weight: 10
        fisher_examples: 1000
      decoding: {beam: 2, no_repeat: 4, int8: true}
      synthetic_segments: 10000
      term_segments: 200
  gpu:
    writer:
      paper:
        model: google/mt5-base
        vocabulary: {cut: false, new_word_count: null}
        epochs: 50
        epoch_lines: null
        dev_lines: null
        batch_size: 16
        learning_rate: 0.001
        linear_decay: false
        dropout: 0.1
      slots:
        model: google/mt5-base
        vocabulary: {cut: false, new_word_count: null}
        epochs: 20
        epoch_lines: null
        dev_lines: null
        batch_size: 16
        learning_rate: 0.001
        linear_decay: false
        dropout: 0.1
      translation_models: {nl_en: Helsinki-NLP/opus-mt-nl-en, en_nl: Helsinki-NLP/opus-mt-en-nl}
      unseen_places: 500
      samples_per_phrase: 40
    translator:
      processes: 1
      pretrained:
        model: Helsinki-NLP/opus-mt-{language}-de
        reverse_model: Helsinki-NLP/opus-mt-de-{language}
        adapt:
          updates: 100000
          minutes: null
          epochs: 1
          batch_tokens: 4096
          learning_rate: 5e-05
          warmup: 500
          dropout: 0.1
          checkpoint_interval: 2000
          from_german_share: 0
          ewc_weight: 100
          fisher_examples: 5000
        decoding: {beam: 4, no_repeat: 0, int8: true}
      bpe: {merges: 32000}
      architecture:
        encoder_layers: 6
        decoder_layers: 6
        width: 512
        feed_forward: 2048
        heads: 8
        max_tokens: 95
      base:
        updates: 500000
        minutes: null
        batch_tokens: 4096
        learning_rate: 0.0002
        schedule: plateau-reduce
        warmup: 0
        dropout: 0.1
        label_smoothing: 0.1
        checkpoint_interval: 5000
        from_german_share: 1
      adapt:
        updates: 500000
        minutes: null
        batch_tokens: 4096
        learning_rate: 0.0002
        schedule: plateau-reduce
        warmup: 0
        dropout: 0.1
        label_smoothing: 0.1
        checkpoint_interval: 5000
        from_german_share: 1
        epochs: 1
        ewc_weight: 100
        fisher_examples: 5000
      readapt:
        updates: 500000
        minutes: null
        batch_tokens: 4096
        learning_rate: 0.0002
        schedule: plateau-reduce
        warmup: 0
        dropout: 0.1
        label_smoothing: 0.1
        checkpoint_interval: 5000
        from_german_share: 0
        epochs: 1
        ewc_weight: 100
        fisher_examples: 5000
      decoding: {beam: 5, no_repeat: 0, int8: false}
      synthetic_segments: 1300000
      term_segments: 2000

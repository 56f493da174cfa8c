# The course from conda-forge:
#   conda env create -f environment.yml
#   conda run --live-stream -n shrinkage shrinkage lab
name: shrinkage
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - beautifulsoup4>=4.13
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jupyterlab>=4.5
  - jupytext>=1.17
  - lazy-loader>=0.4
  - markdown-it-py>=3
  - matplotlib-base>=3.10
  - nbconvert-core>=7.16
  - numpy>=2.0
  - pandas>=2.2
  - papermill>=2.6
  - pillow>=11
  - scikit-learn>=1.8,<1.10
  - scipy>=1.14
  - threadpoolctl>=3.5
  - tqdm>=4.66
  - pip
  - pip:
      - .  # pip also brings jupyterlab-deck and a recent python-calamine

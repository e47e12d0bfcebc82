site_name: Activations
docs_dir: generated/docs
theme: {name: readthedocs, highlightjs: false}
extra_css: [site.css]

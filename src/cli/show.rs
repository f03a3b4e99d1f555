//! `pairwright show`.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::console::Console;
use super::output;
use super::report::{Exit, Report};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::report::checked::Checked;
use crate::report::{explain, page, picture};
use crate::verify::Remarks;

/// Explain a certificate, or draw it
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A certificate (- for standard input), which is checked first
    #[arg(value_name = "CERT")]
    certificate: PathBuf,
    /// Write a picture (x.svg), or a page to explore and play on (x.html)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// For a pairing of Q(n,n-c) for all n: the cube to lay out [default: the least]
    #[arg(short, value_name = "N")]
    n: Option<u32>,
}

#[derive(Clone, Copy)]
enum Medium {
    Terminal,
    Svg,
    Html,
}

impl Medium {
    fn of(path: &Path) -> Result<Self> {
        match path.extension().map(|suffix| suffix.to_ascii_lowercase()) {
            Some(suffix) if suffix == "svg" => Ok(Self::Svg),
            Some(suffix) if suffix == "html" || suffix == "htm" => Ok(Self::Html),
            _ => Err(Error::input(format!("{} must end in .svg or .html", path.display()))),
        }
    }
}

/// Reads and checks a certificate; `-` is standard input.
pub(super) fn load(path: &Path, limits: &Limits) -> Result<Checked> {
    let (name, bytes) = if path == Path::new("-") {
        let mut bytes = Vec::new();
        ("standard input".into(), io::stdin().read_to_end(&mut bytes).map(|_| bytes))
    } else {
        limits.reserve(path.metadata().map_or(0, |file| file.len()))?;
        (path.display().to_string(), std::fs::read(path))
    };
    let bytes = bytes.map_err(|error| Error::input(format!("{name} cannot be read: {error}")))?;
    Checked::new(bytes, limits).map_err(|error| error.in_file(name))
}

/// The report of a certificate that was accepted.
pub(super) fn report(path: &Path, checked: &Checked) -> Report {
    let (game, theorem) = (checked.theorem.game().to_string(), checked.theorem.clone());
    Report { file: Some(path.display().to_string()), ..Report::new(Some(&game), Ok(theorem)) }
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Exit> {
    let Arguments { certificate, output, n } = arguments;
    let medium = output.as_deref().map_or(Ok(Medium::Terminal), Medium::of)?;
    console.will_write(output.as_deref(), &[&certificate])?;
    let (report, shown) =
        console.work(&console.limits(), &mut Remarks::default(), move |_, limits| {
            let checked = load(&certificate, limits)?;
            // A family whose least cube is too large to write out can still be explained.
            let member = match checked.member(n, limits) {
                Err(error) if n.is_none() && error.kind() == ErrorKind::TooLarge => None,
                member => member?,
            };
            let (theorem, drawn) = (&checked.theorem, &member.as_ref().unwrap_or(&checked).theorem);
            let shown = match medium {
                Medium::Terminal => explain::text(theorem, drawn),
                Medium::Svg => picture::svg(drawn, limits)?,
                Medium::Html => page::html(theorem, drawn, limits)?,
            };
            Ok((report(&certificate, &checked), shown))
        })?;
    if output.is_some() {
        output::write(output.as_deref(), shown.as_bytes())?;
    }
    let as_expected = report.exit(console.flags.expect) == Exit::Proved;
    if output.is_some() || console.flags.json || console.flags.quiet || !as_expected {
        return Ok(console.print(&report));
    }
    console.say(&format!("{}\n{shown}", report.headline()))?;
    Ok(Exit::Proved)
}

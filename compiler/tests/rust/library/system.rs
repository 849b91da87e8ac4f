// Paths, files, streams, the environment and child processes.
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Cursor, Read, Seek, SeekFrom, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::Path;
use std::process::{Command, Stdio};

fn paths() {
    for text in ["", "/", ".", "./a", "a/./b/../c.tar.gz/", "//usr//.hidden/.", "..", "a.", "/."] {
        let path = Path::new(text);
        let (forward, backward): (Vec<_>, Vec<_>) = (path.components().collect(), path.iter().rev().collect());
        println!("{path:?} {forward:?} {backward:?} {:?} {:?} {:?}", path.parent(), path.file_stem(), path.extension());
        println!(
            "  {:?} {:?} {:?} {:?}",
            path.join("x"),
            path.with_extension("o"),
            path.with_file_name("y"),
            path.strip_prefix("a")
        );
    }
}

fn files(root: &Path) -> io::Result<()> {
    let file = root.join("deep/er/notes.txt");
    fs::create_dir_all(file.parent().unwrap())?;
    let mut writer = BufWriter::new(File::create(&file)?);
    (0..3000).try_for_each(|line| writeln!(writer, "line {line}\r"))?;
    drop(writer);
    File::options().append(true).open(&file)?.write_all(b"end")?;
    let mut reader = BufReader::new(File::open(&file)?);
    println!("{:?}", reader.by_ref().lines().skip(2999).collect::<io::Result<Vec<_>>>()?);
    reader.seek(SeekFrom::End(-3))?;
    println!("{} {}", io::read_to_string(reader)?, fs::read(&file)?.len());

    fs::set_permissions(&file, fs::Permissions::from_mode(0o640))?;
    symlink("deep/../deep/er", root.join("link"))?;
    fs::copy(root.join("link/notes.txt"), root.join("copy"))?;
    fs::rename(root.join("copy"), root.join("moved"))?;
    let mut names: Vec<_> =
        fs::read_dir(root)?.flatten().map(|entry| (entry.file_name(), entry.file_type().unwrap().is_dir())).collect();
    names.sort();
    println!("{names:?} {:o}", root.join("moved").metadata()?.mode());
    println!("{:?}", root.join("link/./notes.txt").canonicalize()?.strip_prefix(root.canonicalize()?));
    for error in
        [fs::read(root.join("none")).unwrap_err(), fs::read(root).unwrap_err(), File::create_new(&file).unwrap_err()]
    {
        println!("{error} {error:?}");
    }
    Ok(())
}

fn children() -> io::Result<()> {
    let mut shell = Command::new("sh");
    shell.args(["-c", "read word; echo $word $GREETING; pwd >&2; exit 3"]).env("GREETING", "there").current_dir("/");
    let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    writeln!(child.stdin.take().unwrap(), "hello")?;
    let output = child.wait_with_output()?;
    println!("{} {:?} {:?}", output.status, String::from_utf8(output.stdout), output.stderr);
    println!("{:?}", Command::new("/no/such/program").status().map_err(|error| error.kind()));
    Ok(())
}

fn main() -> io::Result<()> {
    paths();
    let root = std::env::temp_dir().join(format!("pinion-library-{}", std::process::id()));
    let result = files(&root);
    fs::remove_dir_all(&root)?;
    result?;
    children()?;
    let mut cursor = Cursor::new(Vec::new());
    write!(cursor, "abc")?;
    cursor.rewind()?;
    println!(
        "{:?} {} {:?}",
        cursor.read_exact(&mut [0; 4]).map_err(|error| error.kind()),
        root.exists(),
        std::env::var("NO_SUCH_NAME")
    );
    print!("{} with no end of line", std::env::args().count());
    Ok(())
}

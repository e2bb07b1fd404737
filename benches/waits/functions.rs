//! Cases a second for a function, beside a program that does the same work on the same limits.

use std::fs;

use crate::support::{Result, rate, works};

/// The lists are short, so that starting the driver is most of a case.
const STATEMENT: &str = "Return the sum of nums.\nExample 1:\nInput: nums = [1,2]\nOutput: 3\n\
    Constraints:\n1 <= nums.length <= 100\n0 <= nums[i] <= 1000\n";
const FORMAT: &str = "n\nnums[n]\nwhere\n1 <= n <= 100\n0 <= nums <= 1000\n";

/// A language, a command that shows it is installed, its extension, the function and the program.
const LANGUAGES: [[&str; 5]; 4] = [
    [
        "C++",
        "g++ --version",
        "cpp",
        "class Solution { public: int total(vector<int>& nums) { \
         int sum = 0; for (int x : nums) sum += x; return sum; } };",
        "#include <iostream>\nint main() { int n, x, sum = 0; \
         for (std::cin >> n; n--; sum += x) std::cin >> x; std::cout << sum; }",
    ],
    [
        "Python",
        "python3 --version",
        "py",
        "class Solution:\n    def total(self, nums):\n        return sum(nums)\n",
        "input()\nprint(sum(map(int, input().split())))\n",
    ],
    [
        "Java",
        "javac -version",
        "java",
        "class Solution { public int total(int[] nums) { \
         int sum = 0; for (int x : nums) sum += x; return sum; } }",
        "import java.io.*;\nclass Main { public static void main(String[] a) throws Exception { \
         BufferedReader in = new BufferedReader(new InputStreamReader(System.in)); in.readLine(); \
         int sum = 0; for (String x : in.readLine().split(\" \")) sum += Integer.parseInt(x); \
         System.out.println(sum); } }",
    ],
    [
        "JavaScript",
        "node --version",
        "js",
        "var total = (nums) => nums.reduce((a, b) => a + b);",
        "const words = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/);\n\
         console.log(words.slice(1).map(Number).reduce((a, b) => a + b));",
    ],
];

pub(crate) fn measure() -> Result<()> {
    fs::write("sum.txt", STATEMENT)?;
    fs::write("sum.format", FORMAT)?;
    println!("| language | function | program | ratio |\n|---|--:|--:|--:|");
    for [language, probe, extension, function, program] in LANGUAGES {
        if !works(probe) {
            println!("| {language} | not installed | | |");
            continue;
        }
        // Each is its own reference.
        let rate_of = |problem, name: &str, source| {
            let file = format!("{name}.{extension}");
            fs::write(&file, source)?;
            rate(problem, &format!("{file} --reference {file}"))
        };
        let ours = rate_of("sum.txt", "function", function)?;
        let plain = rate_of("sum.format", "program", program)?;
        println!("| {language} | {ours:.0} | {plain:.0} | {:.2} |", ours / plain);
    }
    println!();
    Ok(())
}
